// Words and marks that the menu bar, the dropdown and the terminal share.
import { groupOf, GROUPS, type Group } from './list-order';
import { isCounted, type Session } from './session';
import type { Snapshot } from './snapshot';
import { plural } from './text';

export const IDLE_LABEL = 'Idle';
const THINKING_LABEL = 'Thinking';

/** The hook for such a request has already exited, so nothing can deliver an answer. */
export const ASKED_WHILE_ANSWERING_WAS_OFF =
  'It was asked before answering was switched on. You can answer from here from the next request on.';

export const MARKS: Record<Group, string> = {
  permission: '▲',
  error: '✕',
  asks: '?',
  ready: '✓',
  thinking: '●',
  idle: '○',
};

/** Each state has one word, which is used for nothing else. */
const GROUP_WORDS: Record<Group, string> = {
  permission: 'waiting',
  error: 'failed',
  asks: 'question',
  ready: 'done',
  thinking: 'working',
  idle: 'idle',
};

/** The JSON's labels are fixed, because programs read them. These are the ones that people read in other words. */
const LABEL_WORDS = new Map([
  ['Needs permission', 'Waiting for permission'],
  ['Needs network access', 'Waiting for network permission'],
  ['Needs input', 'Waiting for input'],
  ['Has a question', 'Waiting for an answer'],
  ['Plan to approve', 'Waiting for plan approval'],
  ['Asks you', 'Question'],
  [THINKING_LABEL, 'Working'],
  ['Waiting for a workflow', 'Workflow running'],
  ['Waiting for a monitor', 'Monitor running'],
  ['Waiting for a task', 'Task running'],
  ['Waiting for its next run', 'Scheduled to run again'],
]);

/** A session's label as people read it. A note after a comma, as in `Asks you, 1 shell running`, is kept. */
export const labelInWords = (label: string): string =>
  label.replace(/^[^,]*/, (start) => LABEL_WORDS.get(start) ?? start);

/** True when the label, such as `Done` or `Needs permission`, adds nothing to the row's mark and detail. */
export function hasPlainLabel({
  status,
  label,
  requests,
  detail,
  pausedBy,
  shells,
  unread,
  asks,
}: Session): boolean {
  if (status === 'thinking') return label === THINKING_LABEL;
  if (status === 'permission')
    return detail !== null && requests.every(({ kind }) => kind === 'tool' || kind === 'question');
  const namesShells = shells > 0 && (unread || asks);
  return status === 'idle' && !pausedBy && !namesShells;
}

function countsShown({ sessions }: Snapshot): { group: Group; count: number }[] {
  const groups = sessions.filter(isCounted).map(groupOf);
  const countOf = (group: Group): number => groups.filter((each) => each === group).length;
  return GROUPS.map((group) => ({ group, count: countOf(group) })).filter(({ count }) => count > 0);
}

/** `▲1 ✓2 ●2 ○3` */
export const countsAsMarks = (snapshot: Snapshot): string =>
  countsShown(snapshot)
    .map(({ group, count }) => `${MARKS[group]}${count}`)
    .join(' ');

/** `1 waiting, 2 done, 2 working, 3 idle` */
export function countsInWords(snapshot: Snapshot): string {
  const parts = countsShown(snapshot).map(({ group, count }) =>
    group === 'asks' ? plural(count, GROUP_WORDS.asks) : `${count} ${GROUP_WORDS[group]}`,
  );
  if (parts.length > 0) return parts.join(', ');
  if (snapshot.sessions.length === 0) return 'No sessions';
  return snapshot.sessions.some(({ attended }) => attended) ? 'Nothing to count' : 'Only scripted sessions';
}

export function elapsed(since: number, now: number): string {
  const seconds = Math.max(0, Math.floor((now - since) / 1000));
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (minutes === 0) return `${seconds}s`;
  if (hours === 0) return `${minutes}m`;
  return hours < 24 ? `${hours}h ${minutes % 60}m` : `${Math.floor(hours / 24)}d`;
}

/** A UUID of version 7 starts with the time, which sessions that began within a minute share. */
const TIME_FIRST = /^[\da-f]{8}-[\da-f]{4}-7/;

export const shortId = ({ id }: Pick<Session, 'id'>): string =>
  TIME_FIRST.test(id) ? id.slice(-8) : id.slice(0, 8);

/** Banners and commands name a session's agent only when there are sessions of more than one. */
export const hasSeveralAgents = (sessions: readonly Pick<Session, 'agent'>[]): boolean =>
  sessions.some(({ agent }) => agent !== sessions[0]?.agent);

/** The project, unless it is the title already, and the worktree or branch. */
export const whereabouts = ({ title, project, worktree, branch }: Session): string[] =>
  [title === project ? null : project, worktree ?? branch].filter((part) => part !== null);

const DAY_MS = 24 * 60 * 60 * 1000;

/** `9:39 AM`, or `Tue 7:59 PM` for a time that is a day or more away, in the user's own convention. */
export function clockTime(at: number, now: number): string {
  const weekday = Math.abs(at - now) < DAY_MS ? undefined : 'short';
  return new Date(at).toLocaleString(undefined, { weekday, hour: 'numeric', minute: '2-digit' });
}

const MAC_SYMBOLS: Record<string, string> = { Control: '⌃', Alt: '⌥', Shift: '⇧', Super: '⌘' };

/** One of Electron's accelerators, as the user reads it. */
export const acceleratorInWords = (accelerator: string, isMac: boolean): string =>
  isMac
    ? accelerator
        .split('+')
        .map((part) => MAC_SYMBOLS[part] ?? part)
        .join('')
    : accelerator.replace('Control', 'Ctrl');

export const notAnsweredYet = (host: string): string => `${host} has not answered yet.`;
