// A row for each terminal's thread, and for each thread that works with no terminal.
import { buildRow } from '../../model/build-row';
import type { Row } from '../../model/row';
import { attachCommand } from '../program';
import { activityOf, glancedAt, seenAt } from './activity';
import { unlessDefault, type Checkouts } from './identity';
import { keysFor } from './keys';
import { CODEX } from './program';
import type { Approval } from './requests/approval';
import { captionOf, planOffered, requestsOf, type Request } from './requests/requests';
import { restrictionsOf } from './restrictions';
import { isInternal, isUnderstood } from './rollout/rollout';
import type { CodexProcess } from './terminals/processes';
import { cwdOf, descendantsOf, isScripted, runningTurn, type Thread } from './thread';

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
  const cwd = cwdOf(thread) ?? terminals.at(-1)?.cwd ?? '';
  const checkout = checkouts.of(thread, cwd);
  const background = terminals.length === 0 && !isScripted(thread);
  const configDir = unlessDefault(thread.home);
  const job = background
    ? { id: thread.id, attachCommand: attachCommand(CODEX, thread.id, configDir) }
    : undefined;
  const { header, settings, context, turn } = thread.rollout;

  const row = buildRow({
    agent: CODEX,
    id: thread.id,
    key,
    title: thread.title,
    repository: checkout.repository,
    branch: checkout.branch ?? header?.git?.branch,
    worktree: checkout.worktree,
    model: settings?.model,
    context,
    place: { pid, cwd, projectFolder: checkout.repository, configDir, job },
    activity: activityOf(thread, requests),
    attended: !isScripted(thread),
    requests: requests.map((request) => ({
      id: request.id,
      kind: request.kind,
      caption: captionOf(request),
    })),
    subagents: agents.map(({ id, rollout: { header } }) => ({
      id,
      type: header?.agent_role ?? header?.agent_nickname,
    })),
    turnBeganAt: turn?.beganAt,
    glancedAt: glancedAt(thread),
    formerIds: thread.note?.formerIds,
    restrictions: restrictionsOf(thread.rollout, thread.note?.restrictions),
  });
  // The first rows come a moment after the monitor's launch, and what was there by then must raise no alert.
  const alertCauses = row.alertCauses.map((cause) => ({ ...cause, isOld: cause.at < startedAt }));
  return { ...placed, ...row, alertCauses, requests };
}
