// Whether a session can take a reply now, and if not, why.
import type { Turn } from '../../../model/turn';
import { areRepliesOn, hasPipe } from '../store/inbox';
import type { ClaudeRow } from '../source/rows';

const AFTER_ESC = 'After Esc, Claude Code takes the next message only in its terminal.';
export const NOT_LISTENING =
  "ccperch's mod is not listening in this session. Type /reload-plugins there; it needs Claude Code 2.1.311 or later.";

/** After Esc on a turn, Claude Code drops a mod's messages until the user has sent one. After a No it doesn't. */
function isAfterEsc({ report, turn }: ClaudeRow): boolean {
  // The mod hears nothing of /resume, so its report can be from an earlier run.
  if (turn?.kind === 'start') return false;
  // Only the mod tells Esc from a No, and the registry can be idle before it has.
  const mayHaveBeenStopped = report?.lastTurn === 'begun' && turn?.kind !== 'stop';
  return report?.lastTurn === 'stopped' || mayHaveBeenStopped;
}

/** Undefined when a reply would be taken, given that replies are on. */
export function whyNoReply(row: ClaudeRow): string | undefined {
  const { session, entry, isSuspended } = row;
  if (isSuspended) return 'The session is suspended.';
  if (session.status === 'permission' || entry?.status === 'waiting')
    return 'A dialog is open in its terminal.';
  if (entry?.status === 'busy' || (session.status !== 'idle' && session.status !== 'error'))
    return 'The session is still working.';
  if (row.willContinue)
    return 'The session continues by itself when the usage limit resets. A reply would only hit that limit again.';
  if (!entry?.status || !session.pid || !hasPipe(session.pid)) return NOT_LISTENING;
  return isAfterEsc(row) ? AFTER_ESC : undefined;
}

export function replyState(row: ClaudeRow): Pick<Turn, 'replying' | 'whyNot'> {
  if (!areRepliesOn()) return { replying: 'off', whyNot: null };
  const whyNot = whyNoReply(row) ?? null;
  return { replying: whyNot ? 'no' : 'ready', whyNot };
}
