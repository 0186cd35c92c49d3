// Which of the user's threads get a row, under which key, and what must be noted so that a later monitor finds the same.
import { isDeepStrictEqual } from 'node:util';
import { MOST_FORMER_IDS } from '../../model/ids';
import { seenAt, turnEndedAt } from './activity';
import { findCutOffTime } from './ended';
import type { HomeState } from './followed-home';
import type { Note, NoteChange } from './notes';
import { beginningOf } from './rollout/find-rollout';
import { isInternal, isUnderstood } from './rollout/rollout';
import { isSettled } from './terminals/openings';
import type { Placed } from './terminals/screens';
import { familyOf, isInApp, isScripted, parentOf, runningTurn, type Thread } from './thread';

/** A row with no terminal stays for this long after its result was read, since opening its pane marks it as read. */
const STAYS_AFTER_READING_MS = 10 * 60 * 1000;
/** A new thread is loaded within this time of the time in its id. */
const LOADS_WITHIN_MS = 5000;

export interface Listed extends Placed {
  key: string;
  /** When the row will go although no file changes. */
  leavesAt?: number;
}

export function listThreads({ threads, onScreen }: HomeState, notes: readonly Note[], now: number): Listed[] {
  const offScreen = threads
    .filter((thread) => !isInternal(thread.rollout) && !parentOf(thread, threads))
    .filter((thread) => !onScreen.some((placed) => placed.thread === thread))
    .map((thread) => ({ thread, terminals: [], leavesAt: listedUntil(thread, threads) }))
    .filter(({ leavesAt }) => leavesAt > now);
  const placed = [...onScreen, ...offScreen].filter(
    ({ thread: { rollout } }) => rollout.lastLineAt === 0 || isUnderstood(rollout),
  );
  return withKeys(placed, notes);
}

/** For a thread that no terminal shows. */
function listedUntil(thread: Thread, threads: readonly Thread[]): number {
  if (isInApp(thread) || familyOf(thread, threads).some(runningTurn)) return Infinity;
  const { turn } = thread.rollout;
  if (!thread.note?.isInBackground || !turn?.end || turn.end.kind === 'aborted') return 0;
  return seenAt(thread) < turnEndedAt(turn) ? Infinity : seenAt(thread) + STAYS_AFTER_READING_MS;
}

/** The terminal that a row stands for, even while it is in doubt whether that terminal has turned to another thread. */
const terminalOf = ({ terminals }: Placed): number | undefined =>
  terminals.length === 1 ? terminals[0]?.pid : undefined;

/** A row keeps its key when its terminal turns to another thread, and when its thread outlives its terminal. */
function withKeys<T extends Placed>(rows: readonly T[], notes: readonly Note[]): (T & { key: string })[] {
  const before = notes.flatMap(({ id, rows = [] }) => rows.map((row) => ({ ...row, id })));
  const choices = (row: T): string[][] => {
    const [{ id }, terminal] = [row.thread, terminalOf(row)];
    const earlier = [
      before.filter((old) => old.id === id && (old.terminal ?? terminal) === terminal),
      before.filter((old) => terminal && old.terminal === terminal),
      before.filter((old) => old.id === id),
    ];
    return [
      ...earlier.map((olds) => olds.map(({ key }) => key)),
      [`codex-${id}`, `codex-${id}-${terminal ?? 0}`],
    ];
  };
  const keys = new Map<T, string>();
  for (const rank of [0, 1, 2, 3]) {
    for (const row of rows.filter((each) => !keys.has(each))) {
      const key = choices(row)[rank]?.find((key) => ![...keys.values()].includes(key));
      if (key) keys.set(row, key);
    }
  }
  return rows.map((row, index) => ({ ...row, key: keys.get(row) ?? `codex-${row.thread.id}-row${index}` }));
}

/** `before` is what this monitor listed last time. */
export function notesFor(
  { threads, openings }: HomeState,
  listed: readonly Listed[],
  before: readonly Listed[],
  notes: readonly Note[],
  now: number,
): NoteChange[] {
  return threads.flatMap((thread): NoteChange[] => {
    const { id, home, note, server, rollout, hasLostServer } = thread;
    if (isInternal(rollout) || isScripted(thread) || !(server ?? note ?? hasLostServer)) return [];
    const rows = listed.filter((row) => row.thread === thread);
    const shown = rows.find(({ terminals }) => terminals.length > 0);
    const itsOpenings = openings.filter((opening) => opening.thread === id);
    const common = {
      id,
      home,
      openings: itsOpenings.map(({ at, pids, connection, likely }) => ({ at, pids, connection, likely })),
      rows: rows.map((row) => ({ key: row.key, terminal: terminalOf(row) })),
      isInBackground: !shown && rows.length > 0 && !isInApp(thread),
    };
    if (shown) {
      // Former ids that came from a guess at the terminal are worked out again, for as long as that is possible.
      const wasOnlyLikely = isInFirstTerminal(thread) && note?.openings?.[0]?.likely !== undefined;
      const formerIds = (wasOnlyLikely ? undefined : note?.formerIds) ?? findFormerIds(shown, notes);
      return [
        { ...common, isOpen: true, cutOffAt: undefined, restrictions: launchRestrictions(shown), formerIds },
      ];
    }
    const leftTerminals = before.filter((row) => row.thread.id === id).flatMap(({ terminals }) => terminals);
    return [{ ...common, isOpen: false, cutOffAt: findCutOffTime(thread, leftTerminals, now) }];
  });
}

/** A thread that may be in any of several terminals has known restrictions only if they all have the same. */
function launchRestrictions({ terminals: [first, ...others] }: Placed): string[] | null {
  const isSame = others.every((other) => isDeepStrictEqual(other.restrictions, first?.restrictions));
  return first && isSame ? first.restrictions : null;
}

/** Whether the thread was last opened when it was made, and so has not been resumed. */
const isInFirstTerminal = ({ id, openedAt }: Thread): boolean =>
  Math.abs(openedAt - beginningOf(id)) <= LOADS_WITHIN_MS;

/** For a thread that a terminal has made in place of another, as /clear and /new do. */
function findFormerIds({ thread, terminals }: Placed, notes: readonly Note[]): string[] | undefined {
  const [terminal, another] = terminals;
  if (!terminal || another || !isInFirstTerminal(thread)) return undefined;
  const openedAt = ({ openings = [] }: Note): number =>
    openings.findLast((opening) => (isSettled(opening) ? opening.pids[0] : opening.likely) === terminal.pid)
      ?.at ?? 0;
  const [last] = notes
    // Only a thread that has been on screen has its restrictions noted, which leaves out side chats.
    .filter((note) => note.id !== thread.id && note.restrictions !== undefined)
    .filter((note) => openedAt(note) >= terminal.startedAt && openedAt(note) < thread.openedAt)
    .sort((a, b) => openedAt(b) - openedAt(a));
  return last && [...(last.formerIds ?? []), last.id].slice(-MOST_FORMER_IDS);
}
