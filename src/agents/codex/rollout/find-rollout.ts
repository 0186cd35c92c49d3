// Finds a rollout by an id in its name. Codex keeps rollouts in a folder for each day, and an id begins with its time.
import path from 'node:path';
import { listFolder } from '../../../system/files';

const DAY_MS = 24 * 60 * 60 * 1000;
const MOST_DAYS_SEARCHED = 400;

/** A thread's id starts with the time that it began. */
export const beginningOf = (thread: string): number => parseInt(thread.replace('-', '').slice(0, 12), 16);

/** The folders from the id's day to today, newest first. Codex goes by its own time zone, so a day is added at each end. */
function foldersSince(home: string, id: string): string[] {
  if (!/^[\da-f]{8}-[\da-f]{4}-[\da-f-]{22}$/.test(id)) return [];
  const began = beginningOf(id);
  const days = Math.min(Math.max(0, Math.ceil((Date.now() - began) / DAY_MS)), MOST_DAYS_SEARCHED) + 3;
  return Array.from({ length: days }, (_, day) => {
    const date = new Date(began + (days - day - 2) * DAY_MS).toISOString().slice(0, 10);
    return path.join(home, 'sessions', ...date.split('-'));
  });
}

function findNewest(folders: string[], isWanted: (name: string) => boolean): string | undefined {
  for (const folder of folders) {
    const name = listFolder(folder).filter(isWanted).sort().at(-1);
    if (name) return path.join(folder, name);
  }
  return undefined;
}

/** The file that a thread is being written to. Each rewind begins a new file, `rollout-<time>-<thread>_<new id>.jsonl`. */
export const findCurrentRollout = (home: string, thread: string): string | undefined =>
  findNewest(foldersSince(home, thread), (name) => name.includes(`-${thread}`) && name.endsWith('.jsonl'));

/** The file that a fork or a rewind continues, which Codex names by the last id in its name. */
export const findBaseRollout = (home: string, id: string): string | undefined =>
  findNewest([...foldersSince(home, id).reverse(), path.join(home, 'archived_sessions')], (name) =>
    name.endsWith(`${id}.jsonl`),
  );
