// Words and marks that the menu bar, the dropdown and the terminal share.
import { BY_URGENCY, type Session, type State } from './session';
import type { Snapshot } from './snapshot';

export const MARKS: Record<State, string> = { permission: '▲', error: '✕', thinking: '●', idle: '○' };

const STATE_WORDS: Record<State, string> = {
  permission: 'waiting',
  error: 'failed',
  thinking: 'working',
  idle: 'idle',
};

const present = ({ counts }: Snapshot): State[] => BY_URGENCY.filter((state) => counts[state] > 0);

/** `▲1 ●2 ○3` */
export const countsAsMarks = (snapshot: Snapshot): string =>
  present(snapshot)
    .map((state) => `${MARKS[state]}${snapshot.counts[state]}`)
    .join(' ');

/** `1 waiting, 2 working, 3 idle` */
export function countsInWords(snapshot: Snapshot): string {
  const parts = present(snapshot).map((state) => `${snapshot.counts[state]} ${STATE_WORDS[state]}`);
  return parts.join(', ') || (snapshot.sessions.length > 0 ? 'Only scripted sessions' : 'No sessions');
}

export function elapsed(since: number, now: number): string {
  const seconds = Math.max(0, Math.floor((now - since) / 1000));
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (minutes === 0) return `${seconds}s`;
  if (hours === 0) return `${minutes}m`;
  return hours < 24 ? `${hours}h ${minutes % 60}m` : `${Math.floor(hours / 24)}d`;
}

export const shortId = ({ id }: Session): string => id.slice(0, 8);

/** The project, unless it is the title already, and the worktree or branch. */
export const whereabouts = ({ title, project, worktree, branch }: Session): string[] =>
  [title === project ? null : project, worktree ?? branch].filter((part) => part !== null);
