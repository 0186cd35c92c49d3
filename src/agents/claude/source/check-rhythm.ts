// How closely the source looks at its sessions between events.
import type { ClaudeRow } from './rows';

/** A killed session changes no file, and its row has to go within 3 s. */
export const CHECK_EVERY_MS = 2000;

const isAtWork = ({ session, isSuspended }: ClaudeRow): boolean => session.status !== 'idle' || isSuspended;

/** File events can be dropped, so files are also looked at: often while a session is at work, else seldom. */
export const checksPerPoll = (rows: readonly ClaudeRow[]): number => (rows.some(isAtWork) ? 3 : 8);

interface Check {
  rows: readonly ClaudeRow[];
  isPollDue: boolean;
  platform: NodeJS.Platform;
}

/** Seeing a Ctrl-Z is nearly free on Linux. On a Mac it takes a `ps`, so it waits for the poll. */
export function pidsToCheckForSuspension({ rows, isPollDue, platform }: Check): number[] {
  const isCheap = platform === 'linux';
  if (!isCheap && !isPollDue) return [];
  return (isCheap && isPollDue ? rows : rows.filter(isAtWork)).flatMap(({ place }) => place.pid ?? []);
}
