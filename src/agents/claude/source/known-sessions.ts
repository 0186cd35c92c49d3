// All that follows from the evidence, from one look to the next. The source supplies the files and the processes.
import type { Limit } from '../../../model/limit';
import type { EndedRow } from '../../../model/row';
import { EndedSessions } from './ended-sessions';
import type { Evidence } from './evidence';
import { limitsFrom } from './limits';
import { oneForEachProcess } from './live-sessions';
import { QueuedApprovals } from '../requests/queued-approvals';
import { rowsFrom, type ClaudeRow } from './rows';

export class KnownSessions {
  /** By key. */
  rows = new Map<string, ClaudeRow>();
  ended: EndedRow[] = [];
  readonly approvals = new QueuedApprovals();
  private readonly endedSessions: EndedSessions;

  /** `onLoss` is told of a process that died with no word, since no file would keep the time. */
  constructor(onLoss: (row: ClaudeRow, at: number) => void) {
    this.endedSessions = new EndedSessions(onLoss);
  }

  update(
    found: Evidence,
    now: number,
  ): { rows: ClaudeRow[]; ended: EndedRow[]; limits: Limit[]; problems: string[] } {
    const evidence = { ...found, entries: oneForEachProcess(found.entries) };
    const before = [...this.rows.values()];
    const problems: string[] = [];
    this.rows = rowsFrom(
      evidence,
      this.rows,
      now,
      (request) => this.approvals.has(request),
      (problem) => problems.push(problem),
    );
    const rows = [...this.rows.values()];
    this.ended = this.endedSessions.list(evidence, before, rows, now);
    this.approvals.follow(rows);
    return { rows, ended: this.ended, limits: limitsFrom(evidence.reports.values(), rows, now), problems };
  }
}
