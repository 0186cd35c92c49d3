// On the host: sends its rows whenever they change. The laptop applies the rules and the flicker filter.
import type { Row } from '../../model/row';
import { snapshotOf } from '../../model/snapshot';
import { LIMITS } from '../wire/limits';
import { encodeMessage } from '../wire/lines';
import { BEAT_MS } from '../wire/messages';
import type { AttachPoint, HostReport, HostRow } from '../wire/report';
import { findOnPath } from '../../system/programs';
import { RETRY_MS, type SourcedRow, type SourceGroup } from '../../agents/source-group';
import type { Choices } from '../wire/jobs';

const SHORTEST_PAUSE_MS = 20;
/** A large report is followed by a longer pause, which keeps a busy host far below the limits. */
const CHARACTERS_PER_MS = 500;
const LONGEST_WAIT_MS = 2 * BEAT_MS;

/** What the report depends on besides the sources. */
export interface ReportContext {
  /** The laptop's choices. An agent that it has switched off is left out. */
  choices: Choices;
  /** What is wrong with the hooks on this machine. */
  installProblem?: string;
  /** Some source has not finished its first scan. */
  isPartial?: boolean;
}

export class Reporter {
  /** The rows of the last report. The laptop can act on no others. */
  reported: SourcedRow[] = [];
  private lastLine = '';
  private pausedUntil = 0;
  private pendingReport?: NodeJS.Timeout;
  private timedReport?: NodeJS.Timeout;

  constructor(
    private readonly sources: SourceGroup,
    private readonly context: () => ReportContext,
    private readonly output: NodeJS.WriteStream,
  ) {}

  reportSoon(): void {
    this.pendingReport ??= setTimeout(() => this.report(), Math.max(0, this.pausedUntil - performance.now()));
  }

  report(): void {
    clearTimeout(this.pendingReport);
    clearTimeout(this.timedReport);
    this.pendingReport = undefined;
    const { choices, installProblem, isPartial } = this.context();
    const isWanted = ({ agent }: { agent: string }): boolean =>
      (choices as Partial<Record<string, boolean>>)[agent] !== false;
    const { sourcedRows, ended, limits, problems } = this.sources.report(Date.now());
    const wanted = sourcedRows.filter(({ row }) => isWanted(row.session));
    this.reported = mostUrgent(wanted);
    this.send({
      type: 'report',
      rows: this.reported.map(({ row }) => rowToSend(row)),
      total: wanted.length,
      ended: ended
        .filter(({ session }) => isWanted(session))
        .sort((a, b) => b.session.at - a.session.at)
        .slice(0, LIMITS.ended),
      limits: limits.filter(isWanted),
      problem: problems[0] ?? installProblem,
      isPartial,
    });

    const reviewInMs = Math.min(...this.reported.map(({ row }) => row.reviewAt)) - Date.now();
    const waitMs = Math.min(reviewInMs, this.sources.isAnyFailing ? RETRY_MS : Infinity);
    if (waitMs < LONGEST_WAIT_MS) this.timedReport = setTimeout(() => this.reportSoon(), Math.max(0, waitMs));
  }

  private send(report: HostReport): void {
    const line = encodeMessage(report);
    // On a stalled link reports would pile up. Only the newest matters, and it goes once the link drains.
    if (line === this.lastLine || this.output.writableNeedDrain) return;
    this.lastLine = line;
    this.pausedUntil = performance.now() + Math.max(SHORTEST_PAUSE_MS, line.length / CHARACTERS_PER_MS);
    this.output.write(line);
  }
}

function mostUrgent(rows: SourcedRow[]): SourcedRow[] {
  if (rows.length <= LIMITS.rows) return rows;
  const kept = new Set(snapshotOf(rows.map(({ row }) => row.session)).sessions.slice(0, LIMITS.rows));
  return rows.filter(({ row }) => kept.has(row.session));
}

function rowToSend(row: Row): HostRow {
  const { session, alertCauses, turnBeganAt, isInFront, glancedAt, formerIds, restrictions, place } = row;
  return {
    session,
    alertCauses,
    turnBeganAt,
    isInFront,
    glancedAt,
    formerIds,
    restrictions,
    configDir: place.configDir,
    attachPoint: attachPointOf(row),
  };
}

const isOnPathCache = new Map<string, boolean>();

/** We run as a command of ssh's, so our PATH is the one that the user's command would have. */
function isOnPath(program: string): boolean {
  if (!isOnPathCache.has(program))
    isOnPathCache.set(program, findOnPath(program, process.env.PATH) !== undefined);
  return isOnPathCache.get(program) === true;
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
