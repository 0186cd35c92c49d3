import { ACTIONS, type ActionName, type InputOf, type OutputOf } from '../model/actions';
import { refused } from '../model/delivery';
import type { Limit } from '../model/limit';
import type { Tab } from '../model/place';
import { withoutDiffs, type FullRequest } from '../model/request';
import type { EndedRow, Row } from '../model/row';
import type { RemoteStatus } from '../model/snapshot';

/** Everything that a source knows at one moment. */
export interface SourceReport {
  /** A key must differ from those of all other sources, and last as long as its row. */
  rows: Row[];
  ended?: EndedRow[];
  limits?: Limit[];
  remotes?: RemoteStatus[];
  /** Sentences about what could not be read. `rows` holds all the rest. */
  problems?: string[];
}

/** A source's implementation of each action in model/actions.ts. */
export type Actions = { [Name in ActionName]: (row: Row, input: InputOf<Name>) => Promise<OutputOf<Name>> };

/** Where rows come from. The monitor knows no more of a source than this. */
export interface Source {
  /** What the source lists, for use in an error message: `The sessions on other machines`. */
  readonly name?: string;

  /** Begins to follow the sessions. `onChange` is called whenever `report` may have something new. */
  start(onChange: () => void): void;
  stop(): void;

  report(now: number): SourceReport;
  /** Resolves once the report is complete, for commands that print once and exit. It may never resolve. */
  settled(): Promise<void>;
  /** Looks at everything again, in case a change went unreported. */
  refresh(): void;
  /** The machine has slept, so nothing that was known can be trusted. */
  wake(): void;

  /** Whether a session, live or recently ended, has that id in the last report. */
  hasSession(id: string): boolean;
  /** Each row's tab, by the row's key. This runs the terminals' programs, so call it only while the list is shown. */
  tabsOf(rows: readonly Row[]): Promise<Record<string, Tab>>;
  readonly actions: Partial<Actions>;
}

const NOT_FROM_HERE = refused('This session takes input only in its terminal, so nothing was sent.');

/** Has a source do an action to its row. `found` is absent when the row has gone. */
export async function perform<Name extends ActionName>(
  found: { source: Source; row: Row } | undefined,
  name: Name,
  input: InputOf<Name>,
): Promise<OutputOf<Name>> {
  const { whenGone, needs } = ACTIONS[name];
  if (!found) return whenGone;
  const act: Actions[Name] | undefined = found.source.actions[name];
  if (!act) return needs ? NOT_FROM_HERE : whenGone;
  const output = await act(found.row, input);
  const wantsNoDiffs = 'withoutDiffs' in input && input.withoutDiffs;
  return wantsNoDiffs && output ? withoutDiffs(output as FullRequest) : output;
}
