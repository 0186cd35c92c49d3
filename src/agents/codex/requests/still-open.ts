// Which of a thread's approvals are still open. No hook tells of an answer, so an approval stays open until other
// evidence names its call, its call returns, or its turn ends. In doubt it stays open.
import type { Answer } from '../log/log';
import type { Turn } from '../rollout/rollout';
import type { Approval, HookEvent, StartedCall } from './approval';

/** Codex doesn't wait for our hook, so the hook's file can be this much later than the event. */
export const HOOK_DELAY_MS = 3000;

export interface ApprovalEvidence {
  turn: Turn;
  /** The calls of this thread. There are none until the user trusts our PreToolUse hook. */
  calls: readonly StartedCall[];
  answers: readonly Answer[];
  /** Whether a process of that call has been seen running since the approval was asked. */
  wasSeenRunning: (call: string, approval: Approval) => boolean;
}

export function isTurnOver(event: HookEvent, turn?: Turn): boolean {
  if (!turn) return false;
  // The hook can be ahead of the rollout. The ids of turns sort by time.
  if (turn.id && event.turn && turn.id !== event.turn) return turn.beganAt > event.at || turn.id > event.turn;
  return turn.end !== undefined;
}

/** `approvals` are all those of the running turn, oldest first, including the ones that were found closed before. */
export function stillOpen(approvals: readonly Approval[], evidence: ApprovalEvidence): Approval[] {
  const answered = findAnswered(approvals, evidence);
  return approvals
    .filter((approval) => !approval.isClosed && !answered.has(approval))
    .filter((approval) => !hasReturned(approval, evidence.turn) && !hasGoneAhead(approval, evidence));
}

/** The calls that the approval may be for. There are several when the same command was given twice. */
export function possibleCalls(
  approval: Approval,
  { calls, turn }: Pick<ApprovalEvidence, 'calls' | 'turn'>,
): string[] {
  const { action } = approval;
  if (action.type === 'typing') return [action.call];
  // The command's id says nothing here, since the command runs while this dialog is open.
  if (action.type === 'network') return [];
  return calls
    .filter((call) => call.inputChecksum === approval.inputChecksum)
    .filter((call) => call.turn === approval.turn && call.at > turn.returnedAt)
    .map(({ id }) => id);
}

/** Each answer closes one approval: the one for its call, or else the oldest whose call is unknown. */
function findAnswered(approvals: readonly Approval[], evidence: ApprovalEvidence): Set<Approval> {
  const answered = new Set<Approval>();
  for (const { call, at } of evidence.answers) {
    const named = approvals.filter((approval) => possibleCalls(approval, evidence).includes(call));
    const unnamed = approvals
      .filter((approval) => possibleCalls(approval, evidence).length === 0)
      .filter((approval) => at <= evidence.turn.returnedAt || !hasReturned(approval, evidence.turn))
      // A network approval comes last. If it took another's answer, that one would close on returning, and hide it.
      .sort((a, b) => Number(a.action.type === 'network') - Number(b.action.type === 'network'));
    const match = (named.length > 0 ? named : unnamed).find((each) => each.at <= at && !answered.has(each));
    if (match) answered.add(match);
  }
  return answered;
}

/** A command can ask for the network long after its call has returned. */
const hasReturned = ({ at, action }: Approval, turn: Turn): boolean =>
  action.type !== 'network' && at <= turn.returnedAt;

/** Whether every call that the approval may be for is running or has finished. */
function hasGoneAhead(approval: Approval, evidence: ApprovalEvidence): boolean {
  // A patch that is allowed already can be finished before the hook has written its file. A command gets no such
  // margin, because it can ask again after failing in the sandbox.
  const since = approval.at - (approval.action.type === 'command' ? 0 : HOOK_DELAY_MS);
  const times = possibleCalls(approval, evidence).map((call) =>
    evidence.wasSeenRunning(call, approval)
      ? Infinity
      : evidence.turn.finished.find(({ id }) => id === call)?.at,
  );
  return times.every((at) => at !== undefined) && times.some((at) => at >= since);
}
