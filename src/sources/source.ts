import type { Arrival } from '../model/arrival';
import type { Limit } from '../model/limit';
import type { Tab } from '../model/place';
import type { Answer, AnswerOutcome, FullRequest } from '../model/request';
import type { EndedRow, Row } from '../model/row';
import type { RemoteStatus } from '../model/snapshot';

/** All that a source knows at one moment. */
export interface SourceReport {
  /** A key must differ from those of all other sources, and last as long as its row. */
  rows: Row[];
  ended?: EndedRow[];
  limits?: Limit[];
  remotes?: RemoteStatus[];
}

/** `visit`: the user was there. `glance`: it was in front, but nothing says that the user was at the machine. */
export type Reading = 'visit' | 'glance';

/** Where rows come from. The monitor knows no more of a source than this. */
export interface Source {
  /** Begins to follow the sessions. `onChange` is called whenever `report` may have something new. */
  start(onChange: () => void): void;
  stop(): void;

  report(now: number): SourceReport;
  /** Resolves once the report is complete, for commands that look once. It may never resolve. */
  settled(): Promise<void>;
  /** Looks at everything again, in case a change went unreported. */
  refresh(): void;
  /** The machine has slept, so nothing that was known can be trusted. */
  wake(): void;

  /** Brings the row's terminal to the front. */
  goTo(row: Row): Promise<Arrival>;
  /** By key. It asks the terminals, so it is for when someone is looking. */
  tabsOf(rows: readonly Row[]): Promise<Record<string, Tab>>;
  markRead(row: Row, reading: Reading): Promise<void>;
  /** Undefined once the request has closed. */
  readRequest(row: Row, id: string): Promise<FullRequest | undefined>;
  answer(row: Row, id: string, answer: Answer): Promise<AnswerOutcome>;
}
