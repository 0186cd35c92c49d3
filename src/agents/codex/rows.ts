// A row for each terminal's thread, and for each thread that works with no terminal.
import type { Row } from '../../model/row';
import { lineOrNull } from '../../model/secrets';
import type { Session } from '../../model/session';
import { oneLine } from '../../model/text';
import { activityOf, glancedAt, seenAt } from './activity';
import { identityOf, unlessDefault, type Checkouts } from './identity';
import { keysFor } from './keys';
import type { Approval } from './requests/approval';
import { captionOf, planOffered, requestsOf, type Request } from './requests/requests';
import { restrictionsOf } from './restrictions';
import { isInternal, isUnderstood } from './rollout/rollout';
import type { CodexProcess } from './terminals/processes';
import { cwdOf, descendantsOf, isScripted, runningTurn, type Thread } from './thread';
import { attachCommand } from '../program';
import { CODEX } from './program';

/** A thread, and where it is to be seen. */
export interface Placed {
  thread: Thread;
  /** The terminals that it may be in. Empty when none shows it. */
  terminals: CodexProcess[];
  /** Set when it is certain which. */
  pid?: number;
}

/** A row, with what the source needs to act on it. */
export interface CodexRow extends Row, Placed {
  requests: Request[];
}

export interface Evidence {
  threads: Thread[];
  onScreen: Placed[];
  /** Those whose dialog is open. */
  approvals: Approval[];
  checkouts: Checkouts;
  /** When the watching began. */
  startedAt: number;
}

export function rowsFrom(evidence: Evidence, previous: readonly CodexRow[]): CodexRow[] {
  const { threads, onScreen } = evidence;
  const wasOffScreen = (thread: Thread): boolean =>
    previous.some((row) => row.thread.id === thread.id && row.session.background);
  // One that finishes off screen stays until it has been seen, or Codex unloads it.
  const hasNews = (thread: Thread): boolean => (thread.rollout.turn?.end?.at ?? 0) > seenAt(thread);
  const offScreen = threads
    .filter(
      (thread) => thread.host && !isInternal(thread.rollout) && !onScreen.some((on) => on.thread === thread),
    )
    .filter((thread) => isAtWork(thread, threads) || (wasOffScreen(thread) && hasNews(thread)))
    .map((thread): Placed => ({
      thread,
      terminals: [],
      pid: isScripted(thread) ? thread.host?.pid : undefined,
    }));

  const placed = [...onScreen, ...offScreen].filter(
    ({ thread: { rollout } }) => rollout.lastLineAt === 0 || isUnderstood(rollout),
  );
  const keys = keysFor(placed, previous);
  return placed.map((each) => rowOf(each, keys.get(each) ?? '', evidence));
}

const isAtWork = (thread: Thread, threads: readonly Thread[]): boolean =>
  [thread, ...descendantsOf(thread, threads)].some(runningTurn);

function rowOf(
  placed: Placed,
  key: string,
  { threads, approvals, checkouts, startedAt }: Evidence,
): CodexRow {
  const { thread, terminals, pid } = placed;
  const agents = descendantsOf(thread, threads).filter(runningTurn);
  const requests = [
    ...[thread, ...agents].flatMap((asker) => requestsOf(asker, approvals)),
    ...(terminals.length > 0 ? planOffered(thread) : []),
  ]
    // Two terminals can show one thread.
    .map((request) => ({ ...request, id: `${key}-${request.id}` }))
    .sort((a, b) => a.at - b.at);
  const { status, label, detail, since, alertCauses, asks, isSuspended } = activityOf(thread, requests);
  const cwd = cwdOf(thread) ?? terminals.at(-1)?.cwd ?? '';
  const checkout = checkouts.of(thread, cwd);
  const background = terminals.length === 0 && !isScripted(thread);

  const session: Session = {
    ...identityOf(thread, cwd, checkout),
    status,
    attended: !isScripted(thread),
    label: oneLine(label),
    detail: lineOrNull(detail),
    since: Math.round(since),
    agents: agents.map(({ id, rollout: { header } }) => ({
      id,
      type: lineOrNull(header?.agent_role ?? header?.agent_nickname),
    })),
    key,
    pid: pid ?? null,
    unread: alertCauses.some(({ kind, isSeen }) => kind === 'done' && !isSeen),
    requests: requests.map((request) => {
      const caption = captionOf(request);
      return {
        id: request.id,
        kind: request.kind,
        summary: caption.detail || caption.label,
        answerable: false,
      };
    }),
    muted: false,
    background,
    costUsd: null,
    cacheExpiresAt: null,
    host: null,
    reachable: true,
    agent: 'codex',
    asks: asks ?? false,
    replyable: false,
    failureSeen: status === 'error' && since <= seenAt(thread),
    pausedBy: isSuspended ? 'suspension' : null,
    shells: 0,
  };
  return {
    ...placed,
    session,
    requests,
    place: {
      pid,
      cwd,
      projectFolder: checkout.repository,
      configDir: unlessDefault(thread.home),
      job: background
        ? { id: thread.id, attachCommand: attachCommand(CODEX, thread.id, unlessDefault(thread.home)) }
        : undefined,
    },
    // The first rows come a moment after the monitor's launch, and what was there by then is no news.
    alertCauses: alertCauses.map((cause) => ({ ...cause, isOld: cause.at < startedAt })),
    reviewAt: Infinity,
    turnBeganAt: thread.rollout.turn?.beganAt ?? 0,
    isInFront: false,
    glancedAt: glancedAt(thread),
    formerIds: thread.note?.formerIds,
    restrictions: restrictionsOf(thread.rollout, thread.note?.restrictions),
  };
}
