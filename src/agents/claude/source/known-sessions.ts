// Turns the evidence (all that was read from files and processes) into rows, ended sessions and usage limits, and
// remembers them between updates. This module reads no file itself.
import path from 'node:path';
import { currentLimits, type Limit } from '../../../model/limit';
import type { EndedRow } from '../../../model/row';
import { withTilde } from '../../../system/paths';
import { defaultConfigDir } from '../formats/config-dir';
import { CLAUDE } from '../program';
import { QueuedApprovals } from '../requests/queued-approvals';
import type { ModReport } from '../store/mod-report';
import { EndedSessions } from './ended-sessions';
import type { Evidence } from './evidence';
import { oneForEachProcess } from './live-sessions';
import { rowsFrom, type ClaudeRow } from './rows';

export class KnownSessions {
  /** By key. */
  rows = new Map<string, ClaudeRow>();
  ended: EndedRow[] = [];
  readonly approvals = new QueuedApprovals();
  private readonly endedSessions: EndedSessions;

  /** `onProcessDied` is called when a process dies without a SessionEnd event, so that the time can be stored. */
  constructor(onProcessDied: (row: ClaudeRow, at: number) => void) {
    this.endedSessions = new EndedSessions(onProcessDied);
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

/**
 * The usage limits of each account, which is one Claude Code config folder. They come from the reports of the mod (our
 * plugin inside Claude Code), and from turns that failed at a limit.
 */
function limitsFrom(reports: Iterable<ModReport>, rows: readonly ClaudeRow[], now: number): Limit[] {
  const agent = CLAUDE.id;
  const reported = [...reports].flatMap(({ configDir, limits }) =>
    (limits?.windows ?? []).map((window) => ({
      ...window,
      account: withTilde(configDir),
      agent,
      at: limits?.at ?? 0,
    })),
  );
  const spent = rows.flatMap(({ place, transcript: { failure } }) => {
    if (!failure?.limit) return [];
    const account = withTilde(path.resolve(place.configDir ?? defaultConfigDir()));
    return [{ ...failure.limit, account, agent, percentUsed: 100, at: failure.at }];
  });
  return currentLimits([...reported, ...spent], now);
}
