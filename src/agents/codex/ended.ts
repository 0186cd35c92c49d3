// The sessions that were cut off, by a crash, a closed terminal or a reboot.
import { uptime } from 'node:os';
import { buildEndedRow } from '../../model/build-row';
import type { EndedRow } from '../../model/row';
import { REMEMBERED_MS } from '../../model/session';
import { pidExists } from '../../system/processes';
import { unlessDefault, type Checkouts } from './identity';
import type { Note } from './notes';
import { CODEX } from './program';
import { restrictionsOf } from './restrictions';
import { isUnderstood } from './rollout/rollout';
import type { CodexProcess } from './terminals/processes';
import { cwdOf, isSideChat, type Thread } from './thread';

/** When a thread that no terminal shows was cut off, if it was. `leftTerminals` showed it until a moment ago. */
export function findCutOffTime(
  thread: Thread,
  leftTerminals: readonly CodexProcess[],
  now: number,
): number | undefined {
  const { note, rollout, hasLostServer } = thread;
  // After /quit the shell is still there.
  if (leftTerminals.some(({ pid, shell }) => !pidExists(pid) && shell && !pidExists(shell))) return now;
  const isResumedSince = (at: number): boolean => (rollout.turn?.beganAt ?? 0) > at;
  if (note?.cutOffAt && !isResumedSince(note.cutOffAt)) return note.cutOffAt;
  // Codex clears stale locks when it next starts, so what they tell must be noted.
  if (hasLostServer) return Math.max(note?.at ?? 0, rollout.lastLineAt);
  const bootedAt = now - uptime() * 1000;
  return note?.isOpen && note.at < bootedAt && !isResumedSince(bootedAt) ? note.at : undefined;
}

/** `thread` has no row. */
export function endedRow(
  thread: Thread,
  note: Note | undefined,
  checkouts: Checkouts,
  now: number,
): EndedRow[] {
  const { rollout } = thread;
  if (!note?.cutOffAt || !isUnderstood(rollout) || isSideChat(thread)) return [];
  const endedAt = Math.max(note.cutOffAt, rollout.lastLineAt);
  if (now - endedAt >= REMEMBERED_MS) return [];
  const cwd = cwdOf(thread) ?? '';
  return [
    buildEndedRow({
      agent: CODEX,
      id: thread.id,
      title: thread.title,
      repository: checkouts.of(thread, cwd).repository,
      cwd,
      endedAt,
      configDir: unlessDefault(thread.home),
      restrictions: restrictionsOf(rollout, note.restrictions),
      wasInTurn: rollout.turn?.end === undefined,
    }),
  ];
}
