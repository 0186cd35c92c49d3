import type { Note } from './notes';
import type { Rollout, Turn } from './rollout/rollout';
import type { CodexProcess } from './terminals/processes';

/** All that is known of one of Codex's conversations. */
export interface Thread {
  id: string;
  home: string;
  rollout: Rollout;
  title?: string;
  /** The process that runs it. Absent once it has been unloaded, or that process has died. */
  host?: CodexProcess;
  isHostStopped: boolean;
  /** No process holds its lock, which only a host that is killed leaves behind. */
  hasStaleLock: boolean;
  /** When a terminal last turned to it, or got it back from a daemon that had restarted. */
  openedAt: number;
  /** When a terminal that had not had it before did so. */
  markedAt: number;
  note?: Note;
}

/** A turn that an earlier host died in stays open in the rollout for good. */
export function runningTurn({ rollout: { turn }, host }: Thread): Turn | undefined {
  return turn && !turn.end && host && turn.beganAt >= host.startedAt ? turn : undefined;
}

/** Run by `codex exec`, with no person watching. */
export const isScripted = ({ host, rollout, openedAt }: Thread): boolean =>
  host?.role === 'script' || (openedAt === 0 && rollout.header?.source === 'exec');

export const cwdOf = ({ rollout }: Thread): string | undefined =>
  rollout.settings?.cwd ?? rollout.header?.cwd;

/** Its subagents, and theirs. */
export function descendantsOf(parent: Thread, threads: readonly Thread[]): Thread[] {
  const others = threads.filter((thread) => thread !== parent);
  const children = others.filter(({ rollout }) => rollout.header?.parent_thread_id === parent.id);
  return children.flatMap((child) => [child, ...descendantsOf(child, others)]);
}
