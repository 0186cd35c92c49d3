// What the sources of all agents on this machine have in common: finding a session's terminal, telling whether that
// terminal is in front, and acting on the newest row of a session.
import type { Place, Tab } from '../model/place';
import { wantsAttention, type EndedRow, type Row } from '../model/row';
import { PanesInFront } from '../terminals/in-front/panes-in-front';
import { tabsOf } from '../terminals/tabs';
import type { SourceReport } from './source';

/** `isFocused` is set where the agent itself says whether its terminal has the keyboard. */
type LocalRow = Row & { isFocused?: boolean };

/** `AgentRow` is a row together with whatever the agent's source needs in order to act on it. */
export abstract class LocalSource<AgentRow extends LocalRow> {
  protected onChange = (): void => undefined;
  protected readonly panes = new PanesInFront(() => this.onChange());
  private last: { rows: AgentRow[]; ended?: EndedRow[] } = { rows: [] };

  /** All that the agent's files say now. */
  protected abstract readSessions(now: number): SourceReport & { rows: AgentRow[] };

  report(now: number): SourceReport {
    const report = this.readSessions(now);
    this.last = report;
    // Asking tmux is costly, so it is asked only where the agent doesn't tell and the answer would change something.
    const unsure = this.last.rows.filter((row) => row.isFocused === undefined && wantsAttention(row));
    this.panes.follow(placesByKey(unsure.filter(({ place }) => place.pid ?? place.terminal)));
    const rows = this.last.rows.map((row) => ({
      ...row,
      isInFront: row.isFocused ?? this.panes.isInFront(row.session.key),
    }));
    return { ...report, rows };
  }

  hasSession(id: string): boolean {
    return [...this.last.rows, ...(this.last.ended ?? [])].some(({ session }) => session.id === id);
  }

  tabsOf(rows: readonly Row[]): Promise<Record<string, Tab>> {
    return tabsOf(placesByKey(rows));
  }

  /** The row that the user acted on can be a moment old. This finds the newest row of that session, if it is still live. */
  protected newestRow({ session }: Row): AgentRow | undefined {
    return this.last.rows.find((row) => row.session.key === session.key);
  }
}

const placesByKey = (rows: readonly Row[]): Map<string, Place> =>
  new Map(rows.map(({ session, place }) => [session.key, place]));
