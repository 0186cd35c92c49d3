import type { CodexLog } from './log/log';
import type { Note } from './notes';
import type { Rollout, Turn } from './rollout/rollout';
import type { CodexProcess } from './terminals/processes';
import type { Lock } from './thread-files';

/** All that is known of one of Codex's conversations. */
export interface Thread {
  id: string;
  home: string;
  log: CodexLog;
  rollout: Rollout;
  title?: string;
  lock?: Lock;
  /** The process that runs the thread. It is absent once the thread has been unloaded, or that process has died. */
  server?: CodexProcess;
  isServerStopped: boolean;
  /** The thread's server was on this machine, and has died without removing the lock. */
  hasLostServer: boolean;
  /** When a terminal last turned to the thread, or got it back from a daemon that had restarted. */
  openedAt: number;
  /** When a terminal that had not had the thread before last opened it. */
  markedAt: number;
  note?: Note;
}

/** A turn that an earlier server died in stays open in the rollout for good. */
export function runningTurn({ rollout: { turn }, server }: Thread): Turn | undefined {
  return turn && !turn.end && server && turn.beganAt >= server.startedAt ? turn : undefined;
}

/** Whether a program runs the thread, as with `codex exec`, and no person is watching. */
export const isScripted = ({ server, rollout, markedAt }: Thread): boolean =>
  server ? server.role === 'script' : markedAt === 0 && rollout.header?.source === 'exec';

/** Whether the desktop app, an editor or another client that is no terminal has the thread open. */
export const isInApp = ({ server, rollout: { header }, markedAt }: Thread): boolean =>
  header !== undefined &&
  (server?.role === 'app' ||
    (server?.role === 'daemon' && markedAt === 0 && header.originator !== 'codex-tui'));

export const cwdOf = ({ rollout }: Thread): string | undefined =>
  rollout.settings?.cwd ?? rollout.header?.cwd;

export const isSideChat = ({ rollout }: Thread): boolean => rollout.header?.thread_source === 'tui_side_chat';

/** The thread whose row this one belongs to, if it is a subagent or a side chat. */
export function parentOf(thread: Thread, threads: readonly Thread[]): Thread | undefined {
  const { parent_thread_id, forked_from_id } = thread.rollout.header ?? {};
  const id = parent_thread_id ?? (isSideChat(thread) ? forked_from_id : undefined);
  return threads.find((other) => other.id === id && other.lock);
}

/** The thread itself, then its subagents and side chats, and theirs. */
export function familyOf(parent: Thread, threads: readonly Thread[]): Thread[] {
  const others = threads.filter((thread) => thread !== parent);
  const children = others.filter((thread) => parentOf(thread, [parent]));
  return [parent, ...children.flatMap((child) => familyOf(child, others))];
}
