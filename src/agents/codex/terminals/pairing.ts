// Which terminal shows which thread. Under the daemon nothing names both, so this narrows down the terminals that
// could. Where several could, they form one group, which has the right rows but can't say whose each is.
import type { CodexProcess } from './processes';

export type Terminal = Pick<CodexProcess, 'pid' | 'startedAt' | 'cwd' | 'connections'>;

/** Each of these terminals shows one of these threads. */
export interface Group {
  pids: number[];
  threads: string[];
  /** When one of its terminals closed, and left behind a thread that can't be told from the others'. */
  lostTerminalAt?: number;
}

/** Some terminal has turned to a thread. */
export interface Opening {
  thread: string;
  at: number;
  /** A terminal that began after this has never had the thread. */
  markedAt: number;
  /** Whether the thread was loaded for it. If not, it was open in another terminal. */
  wasLoaded: boolean;
  cwd?: string;
  /** The terminals that were seen to do it, where any was. */
  seenIn?: number[];
}

const CONNECTIONS_PER_THREAD = 2;

export function withOpening(
  groups: readonly Group[],
  opening: Opening,
  terminals: readonly Terminal[],
): Group[] {
  const pids = opening.seenIn ?? inferred(groups, opening, terminals).map(({ pid }) => pid);
  if (pids.length === 0) return [...groups];
  const joined = groups.filter((group) => group.pids.some((pid) => pids.includes(pid)));
  const merged: Group = {
    pids: [...new Set([...joined.flatMap((group) => group.pids), ...pids])],
    threads: [...new Set([...joined.flatMap(({ threads }) => threads), opening.thread])],
    lostTerminalAt: Math.max(0, ...joined.map(({ lostTerminalAt = 0 }) => lostTerminalAt)) || undefined,
  };
  return [...groups.filter((group) => !joined.includes(group)), merged];
}

function inferred(groups: readonly Group[], opening: Opening, terminals: readonly Terminal[]): Terminal[] {
  const groupOf = ({ pid }: Terminal): Group =>
    groups.find(({ pids }) => pids.includes(pid)) ?? { pids: [pid], threads: [] };
  const hasIt = (terminal: Terminal): boolean => groupOf(terminal).threads.includes(opening.thread);
  const able = terminals.filter(({ startedAt }) => startedAt <= opening.markedAt);
  if (opening.wasLoaded && able.some(hasIt)) return able.filter(hasIt);
  const isInItsFolder = ({ cwd }: Terminal): boolean => (opening.cwd ?? cwd) === cwd;
  if (!opening.wasLoaded) {
    const others = able.filter((terminal) => !hasIt(terminal));
    return firstWithAny(others.filter(isInItsFolder), others);
  }

  // A terminal at a menu has no connection yet, and a thread whose terminal has quit stays loaded for a minute.
  const areConnectionsSeen = terminals.some(({ connections }) => connections.length > 0);
  const roomy = able.filter((terminal) => {
    const { pids, threads } = groupOf(terminal);
    const connections = terminals.filter(({ pid }) => pids.includes(pid)).flatMap((each) => each.connections);
    return !areConnectionsSeen || threads.length * CONNECTIONS_PER_THREAD < connections.length;
  });
  const vacant = roomy.filter((terminal) => groupOf(terminal).threads.length < groupOf(terminal).pids.length);
  return firstWithAny(vacant.filter(isInItsFolder), roomy.filter(isInItsFolder), vacant);
}

const firstWithAny = <T>(...lists: T[][]): T[] => lists.find(({ length }) => length > 0) ?? [];

export function withoutClosed(
  groups: readonly Group[],
  isOpen: (pid: number) => boolean,
  now: number,
): Group[] {
  return groups
    .map((group) =>
      group.pids.every(isOpen) ? group : { ...group, pids: group.pids.filter(isOpen), lostTerminalAt: now },
    )
    .filter(({ pids }) => pids.length > 0);
}

/** A thread on a terminal's screen. */
export interface Shown {
  thread: string;
  /** The terminals that it may be in. */
  pids: number[];
  /** Set when that is certain. */
  pid?: number;
}

/** A terminal shows the thread that it last opened or prompted. */
export function shownIn(
  { pids, threads, lostTerminalAt = 0 }: Group,
  usedAt: (thread: string) => number,
): Shown[] {
  const latest = threads.toSorted((a, b) => usedAt(b) - usedAt(a)).slice(0, pids.length);
  return latest.map((thread) => {
    const isCertain = pids.length === 1 && usedAt(thread) >= lostTerminalAt;
    return { thread, pids, pid: isCertain ? pids[0] : undefined };
  });
}
