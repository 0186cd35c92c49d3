// On the host: sends its rows whenever they change. They go raw, because the laptop steadies them.
import type { Row } from '../../model/row';
import { snapshotOf } from '../../model/snapshot';
import type { Source } from '../../agents/source';
import { LIMITS } from '../wire/limits';
import { encodeMessage } from '../wire/lines';
import { BEAT_MS } from '../wire/messages';
import type { AttachPoint, HostReport } from '../wire/report';
import { findOnPath } from '../../system/programs';
import type { Gathered } from './sources';

const SHORTEST_PAUSE_MS = 20;
/** A large report is followed by a longer pause, which keeps a busy host far below the limits. */
const CHARACTERS_PER_MS = 500;
const LONGEST_WAIT_MS = 2 * BEAT_MS;

export class Reporter {
  /** The rows as last reported, each with its source. */
  shown: { row: Row; source: Source }[] = [];
  private lastLine = '';
  private pausedUntil = 0;
  private soon?: NodeJS.Timeout;
  private later?: NodeJS.Timeout;

  constructor(
    private readonly gather: (now: number) => Gathered,
    private readonly output: NodeJS.WriteStream,
  ) {}

  reportSoon(): void {
    this.soon ??= setTimeout(() => this.report(), Math.max(0, this.pausedUntil - performance.now()));
  }

  report(): void {
    clearTimeout(this.soon);
    clearTimeout(this.later);
    this.soon = undefined;
    const all = this.gather(Date.now());
    const rows = mostUrgent(all.rows);
    const kept = new Set(rows);
    this.shown = [...all.sourceOf].flatMap(([row, source]) => (kept.has(row) ? [{ row, source }] : []));
    this.send(encodeMessage(hostReportOf({ ...all, rows }, all.rows.length)));
    const waitMs = Math.min(...rows.map(({ reviewAt }) => reviewAt)) - Date.now();
    if (waitMs < LONGEST_WAIT_MS) this.later = setTimeout(() => this.reportSoon(), Math.max(0, waitMs));
  }

  private send(line: string): void {
    // On a stalled link reports would pile up. Only the newest matters, and it goes once the link drains.
    if (line === this.lastLine || this.output.writableNeedDrain) return;
    this.lastLine = line;
    this.pausedUntil = performance.now() + Math.max(SHORTEST_PAUSE_MS, line.length / CHARACTERS_PER_MS);
    this.output.write(line);
  }
}

function mostUrgent(rows: Row[]): Row[] {
  if (rows.length <= LIMITS.rows) return rows;
  const kept = new Set(snapshotOf(rows.map(({ session }) => session)).sessions.slice(0, LIMITS.rows));
  return rows.filter(({ session }) => kept.has(session));
}

const hostReportOf = ({ rows, ended, limits, problem, isPartial }: Gathered, total: number): HostReport => ({
  type: 'report',
  rows: rows.map(
    ({ session, alertCauses, turnBeganAt, isInFront, glancedAt, formerIds, restrictions, place }) => ({
      session,
      alertCauses,
      turnBeganAt,
      isInFront,
      glancedAt,
      formerIds,
      restrictions,
      configDir: place.configDir,
      attachPoint: attachPointOf({ session, place }),
    }),
  ),
  total,
  ended: ended.toSorted((a, b) => b.session.at - a.session.at).slice(0, LIMITS.ended),
  limits,
  problem,
  isPartial,
});

const found = new Map<string, boolean>();

/** We run as a command of ssh's, so our PATH is the one that the user's command would have. */
function isOnPath(program: string): boolean {
  if (!found.has(program)) found.set(program, findOnPath(program, process.env.PATH) !== undefined);
  return found.get(program) === true;
}

export function attachPointOf({
  session: { agent },
  place: { job, configDir, terminal = {} },
}: Pick<Row, 'session' | 'place'>): AttachPoint | undefined {
  const { TMUX, TMUX_PANE: pane, ZELLIJ_SESSION_NAME, STY } = terminal;
  if (job) return { kind: 'job', agent, name: job.id, configDir };
  if (TMUX && pane)
    return { kind: 'tmux', socket: TMUX.replace(/,\d+,-?\d+$/, ''), pane, isOnPath: isOnPath('tmux') };
  if (ZELLIJ_SESSION_NAME) return { kind: 'zellij', name: ZELLIJ_SESSION_NAME, isOnPath: isOnPath('zellij') };
  return STY ? { kind: 'screen', name: STY, isOnPath: isOnPath('screen') } : undefined;
}
