// The sessions that were cut off, by a crash, a closed terminal or a reboot.
import { uptime } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { buildEndedRow } from '../../model/build-row';
import { MOST_FORMER_IDS } from '../../model/ids';
import type { EndedRow } from '../../model/row';
import { REMEMBERED_MS } from '../../model/session';
import { pidExists } from '../../system/processes';
import { unlessDefault } from './identity';
import type { Note, Notes } from './notes';
import { CODEX } from './program';
import { restrictionsOf } from './restrictions';
import { isInternal, isUnderstood } from './rollout/rollout';
import type { CodexRow, Evidence, Placed } from './rows';
import { cwdOf, isScripted, type Thread } from './thread';

/** A thread that was on screen when the machine went down was cut off too. */
export function cutOffAt({ isOpen, at, cutOffAt }: Note, now: number): number | undefined {
  const wasOpenBeforeBoot = isOpen && at < now - uptime() * 1000;
  return wasOpenBeforeBoot ? at : cutOffAt;
}

/** A thread that may be in any of several terminals has known restrictions only if they all have the same. */
function launchRestrictionsOf({ terminals: [first, ...others] }: Placed): string[] | null {
  return first && others.every((other) => isDeepStrictEqual(other.restrictions, first.restrictions))
    ? first.restrictions
    : null;
}

/** A thread's id starts with the time at which it was made. A new thread is opened within this time of that. */
const OPENS_WITHIN_MS = 5000;

/** For a thread that a terminal has made in place of another, as /clear and /new do. */
function idsBeforeClear({ thread, pid, terminals }: Placed, notes: Notes): string[] | undefined {
  const madeAt = parseInt(thread.id.replace('-', '').slice(0, 12), 16);
  const startedAt = terminals.find((terminal) => terminal.pid === pid)?.startedAt;
  if (startedAt === undefined || !(Math.abs(thread.openedAt - madeAt) < OPENS_WITHIN_MS)) return undefined;
  const openedAt = ({ terminal }: Note): number => (terminal && terminal.pid === pid ? terminal.openedAt : 0);
  const [last] = notes.all
    .filter(
      (note) => note.id !== thread.id && openedAt(note) >= startedAt && openedAt(note) < thread.openedAt,
    )
    .sort((a, b) => openedAt(b) - openedAt(a));
  return last && [...(last.formerIds ?? []), last.id].slice(-MOST_FORMER_IDS);
}

/** Notes each thread that has come onto a screen or left one. */
export function noteScreens(
  notes: Notes,
  before: readonly Placed[],
  onScreen: readonly Placed[],
  now: number,
): void {
  const isAmong = (placed: readonly Placed[], { id }: Thread): boolean =>
    placed.some(({ thread }) => thread.id === id);
  for (const placed of onScreen) {
    const { id, home, openedAt } = placed.thread;
    if (before.some(({ thread }) => thread.id === id && thread.openedAt === openedAt)) continue;
    const isInOne = onScreen.filter(({ thread }) => thread.id === id).length === 1;
    const terminal = placed.pid && isInOne ? { pid: placed.pid, openedAt } : undefined;
    const note = notes.of(id);
    const restrictions = launchRestrictionsOf(placed);
    const formerIds = note?.formerIds ?? idsBeforeClear(placed, notes);
    const isOutdated =
      (terminal && note?.terminal?.openedAt !== openedAt) || (note && note.restrictions === undefined);
    if (!note?.isOpen || isOutdated || cutOffAt(note, now))
      void notes.change(id, home, { isOpen: true, terminal, cutOffAt: undefined, restrictions, formerIds });
  }
  for (const { thread, terminals } of before.filter(({ thread }) => !isAmong(onScreen, thread))) {
    // After /quit the shell is still there.
    const isCutOff = terminals.some(({ pid, shell }) => !pidExists(pid) && shell && !pidExists(shell));
    void notes.change(thread.id, thread.home, { isOpen: false, cutOffAt: isCutOff ? now : undefined });
  }
}

const isSession = (thread: Thread): boolean =>
  isUnderstood(thread.rollout) && !isInternal(thread.rollout) && !isScripted(thread);

/** Codex clears stale locks when it next starts, so what they tell is noted. */
export function noteKilled(
  notes: Notes,
  threads: readonly Thread[],
  onScreen: readonly Placed[],
  now: number,
): void {
  for (const thread of threads.filter((thread) => thread.hasStaleLock && isSession(thread))) {
    const note = notes.of(thread.id);
    const at = Math.max(note?.at ?? 0, thread.rollout.lastLineAt);
    if (note?.cutOffAt || now - at >= REMEMBERED_MS || onScreen.some((placed) => placed.thread === thread))
      continue;
    void notes.change(thread.id, thread.home, { isOpen: false, cutOffAt: at });
  }
}

export function endedFrom(
  { threads, checkouts }: Evidence,
  rows: readonly CodexRow[],
  notes: Notes,
  now: number,
): EndedRow[] {
  return threads.flatMap((thread): EndedRow[] => {
    const [{ rollout }, note] = [thread, notes.of(thread.id)];
    const notedAt = note && cutOffAt(note, now);
    if (!notedAt || !isSession(thread) || rows.some((row) => row.thread.id === thread.id)) return [];
    const at = Math.round(Math.max(notedAt, rollout.lastLineAt));
    if (now - at >= REMEMBERED_MS) return [];

    const cwd = cwdOf(thread) ?? '';
    return [
      buildEndedRow({
        agent: CODEX,
        id: thread.id,
        title: thread.title,
        repository: checkouts.of(thread, cwd).repository,
        cwd,
        endedAt: at,
        configDir: unlessDefault(thread.home),
        restrictions: restrictionsOf(rollout, note.restrictions),
        wasInTurn: rollout.turn?.end === undefined,
      }),
    ];
  });
}
