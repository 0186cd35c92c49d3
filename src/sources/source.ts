import type { Arrival } from '../model/arrival';
import type { Row } from '../model/row';

/** Where rows come from. The monitor knows no more of a source than this. */
export interface Source {
  /** Begins to follow the sessions. `onChange` is called whenever `rows` may have something new. */
  start(onChange: () => void): void;
  stop(): void;

  /** Every live session. A key must differ from those of all other sources, and last as long as its row. */
  rows(now: number): Row[];
  /** Looks at everything again, in case a change went unreported. */
  refresh(): void;
  /** The machine has slept, so nothing that was known can be trusted. */
  wake(): void;

  /** Brings the row's terminal to the front. */
  goTo(row: Row): Promise<Arrival>;
  markRead(row: Row): Promise<void>;
}
