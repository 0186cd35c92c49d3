// From the openings of the user's threads to what each terminal shows now.
import { runningTurn, type Thread } from '../thread';
import { isSettled, type Opening } from './openings';
import type { CodexProcess } from './processes';

/** The daemon's connections usually point to an opening's terminal within this time. */
const SETTLES_WITHIN_MS = 3000;

/** A thread, and where it is to be seen. */
export interface Placed {
  thread: Thread;
  /** The terminals that the thread may be in. The list is empty when no terminal shows it. */
  terminals: CodexProcess[];
  /** The terminal's pid, when it is certain that this terminal shows the thread. */
  pid?: number;
}

/** `threads` are the user's own, without subagents and side chats. */
export function findOnScreen(
  threads: readonly Thread[],
  found: readonly Opening[],
  terminals: readonly CodexProcess[],
  now: number,
): Placed[] {
  const allOpenings = found.map((each) =>
    each.likely === undefined ? each : { ...each, pids: [each.likely] },
  );
  const openings = allOpenings.flatMap((opening) => {
    const thread = threads.find(({ id }) => id === opening.thread);
    // A terminal that began after the opening has only been given the pid of the one that made it.
    const possible = terminals.filter(
      ({ pid, startedAt }) => opening.pids.includes(pid) && startedAt <= opening.at + 1000,
    );
    return thread ? [{ ...opening, thread, possible, usedAt: lastUse(opening, thread, allOpenings) }] : [];
  });
  const settled = openings.filter(isSettled).sort((a, b) => a.usedAt - b.usedAt);
  const latestIn = (terminal: CodexProcess): (typeof openings)[number] | undefined =>
    settled.findLast(({ possible }) => possible.includes(terminal));

  const inDoubt = openings
    .filter((opening) => !isSettled(opening) && opening.thread.lock)
    .map((opening) => ({
      ...opening,
      possible: opening.possible.filter((terminal) => (latestIn(terminal)?.usedAt ?? 0) < opening.usedAt),
    }))
    // After /new, an empty thread gets a moment to find its terminal, so that the terminal's row need not be split.
    .filter(({ at, thread, possible }) => {
      const canWait = Math.abs(now - at) < SETTLES_WITHIN_MS && !runningTurn(thread);
      return possible.length > 0 && !(canWait && possible.every((terminal) => latestIn(terminal)));
    });

  const shown = terminals.flatMap((terminal): Placed[] => {
    const { thread, likely } = latestIn(terminal) ?? {};
    const mayHaveLeft = inDoubt.some((other) => other.thread !== thread && other.possible.includes(terminal));
    // Codex unloads a thread a minute after its terminal has left it.
    if (!thread || (mayHaveLeft && !thread.lock)) return [];
    return [{ thread, terminals: [terminal], pid: mayHaveLeft || likely ? undefined : terminal.pid }];
  });
  const perhapsShown = threads
    .filter((thread) => !shown.some((placed) => placed.thread === thread))
    .flatMap((thread): Placed[] => {
      const possible = inDoubt
        .filter((opening) => opening.thread === thread)
        .flatMap((each) => each.possible);
      return possible.length > 0 ? [{ thread, terminals: [...new Set(possible)] }] : [];
    });
  return [...shown, ...perhapsShown];
}

/** Going back to a loaded thread changes no file. But if only one terminal has had the thread, a prompt came from there. */
function lastUse(opening: Opening, { id, rollout: { turn } }: Thread, all: readonly Opening[]): number {
  const isOnlyTerminal = all.every(
    ({ thread, pids }) => thread !== id || pids.join() === opening.pids.join(),
  );
  return Math.max(opening.at, isOnlyTerminal && turn?.prompt !== undefined ? turn.beganAt : 0);
}
