// An opening is a moment at which some terminal turned to a thread. Under the daemon nothing names both at once, so each
// opening starts with every terminal that could have made it, and evidence strikes terminals out. Nothing is guessed.
import type { ClientRequest } from '../log/log';
import type { Lock } from '../thread-files';
import type { CodexProcess } from './processes';

/** Among an opening's pids, this stands for a terminal that quit before we listed the processes. */
const UNSEEN_TERMINAL = 0;
/** No terminal opens a thread and quits again within this time. */
const SHORTEST_VISIT_MS = 1000;
/** A terminal writes its marker by this long after the daemon has loaded the thread for it. */
export const MARKER_DELAY_MS = 5000;
/** A marker and a row of the log that are this close tell of the same opening. */
const SAME_OPENING_MS = 2000;

/** The part of an opening that is kept in the thread's note. */
export interface NotedOpening {
  at: number;
  /** The terminals that may have made the opening. It is settled when only one is left. */
  pids: number[];
  /** The connection to the daemon that asked for the thread, once the log has told it. */
  connection?: string;
  /** Until the opening is settled, the terminal that the daemon's connections point to. This is no proof. */
  likely?: number;
}

export interface Opening extends NotedOpening {
  thread: string;
  /**
   * `load`: the daemon loaded the thread for the terminal. `join`: the thread was loaded already, and is new to the
   * terminal. `other`: anything else, such as going back to a thread that is still at work.
   */
  kind: 'load' | 'join' | 'other';
  /** For a load, the terminals that the log says the daemon connected to at that moment. */
  reached?: number[];
}

/** A terminal whose threads the daemon runs. */
export type Client = Pick<CodexProcess, 'pid' | 'startedAt' | 'connections'>;

export const isSettled = ({ pids }: NotedOpening): boolean => pids.length === 1;

export interface OpeningEvidence {
  noted: readonly NotedOpening[];
  requests: readonly ClientRequest[];
  clients: readonly Client[];
  /** When `clients` was listed. */
  listedAt: number;
}

/** The openings of a thread that the daemon has loaded, oldest first. */
export function findOpenings(lock: Lock, { noted, requests, clients, listedAt }: OpeningEvidence): Opening[] {
  const { thread, loadedAt, markedAt = 0 } = lock;
  const isNear = (a: number, b: number): boolean => Math.abs(a - b) < SAME_OPENING_MS;
  const laterTimes = [
    ...noted.map(({ at }) => at),
    ...(markedAt > loadedAt + MARKER_DELAY_MS ? [markedAt] : []),
    ...requests.flatMap(({ at, loadId }) => (loadId ? [] : [at])),
  ].filter((at) => at > loadedAt);
  const times = [loadedAt, ...laterTimes].filter(
    (at, index, all) => all.findIndex((other) => isNear(at, other)) === index,
  );

  return times
    .sort((a, b) => a - b)
    .map((at): Opening => {
      const laterKind = isNear(at, markedAt) ? 'join' : 'other';
      const kind = at === loadedAt ? 'load' : laterKind;
      const known = noted.find((opening) => (kind === 'load' ? opening.at === at : isNear(opening.at, at)));
      const request = requests.find((each) =>
        kind === 'load' ? each.loadId && each.at >= at : isNear(each.at, at),
      );
      // Without a new marker, the client may be no terminal at all.
      const isMarked = kind === 'join' || (kind === 'load' && markedAt >= loadedAt);
      const wereAllSeen = isMarked && Math.abs(listedAt - at) < SHORTEST_VISIT_MS;
      const running = clients.filter(({ startedAt }) => startedAt <= at).map(({ pid }) => pid);
      const pids = known?.pids ?? (wereAllSeen ? running : [...running, UNSEEN_TERMINAL]);
      // A terminal that began after the last marker has never had the thread.
      const isTooYoung = (pid: number): boolean =>
        markedAt > 0 &&
        listedAt - at > MARKER_DELAY_MS &&
        clients.some((each) => each.pid === pid && each.startedAt > markedAt);
      const connection = known?.connection ?? request?.connection;
      const possible = pids.filter((pid) => !isTooYoung(pid));
      return { thread, at, kind, connection, pids: possible, likely: known?.likely };
    });
}

/** A rule returns the only terminals that can have made an opening, or nothing if it can't tell. */
export type Rule = (
  opening: Opening,
  all: readonly Opening[],
  clients: readonly Client[],
) => number[] | undefined;

export const settledPids = (openings: readonly Opening[]): number[] =>
  openings.filter(isSettled).flatMap(({ pids }) => pids);

/** A terminal has one connection to a daemon, and uses it for all its threads. */
const bySharedConnection: Rule = ({ connection, pids }, all) => {
  if (!connection) return undefined;
  const daemon = (name = ''): string | undefined => name.split(' ')[0];
  const same = all.filter((other) => other.connection === connection);
  const others = all.filter(
    (other) => !same.includes(other) && daemon(other.connection) === daemon(connection),
  );
  const taken = settledPids(others).filter((pid) => pid !== UNSEEN_TERMINAL);
  return pids.filter((pid) => !taken.includes(pid) && same.every((other) => other.pids.includes(pid)));
};

/** A terminal that quits at once logs nothing, so a row that two connections both depend on proves neither. */
const byLoggedConnection: Rule = ({ reached = [], connection, pids }, all) => {
  const hasRival = all.some(
    (other) => other.connection !== connection && `${other.reached?.join()}` === reached.join(),
  );
  if (reached.length === 0 || hasRival) return undefined;
  return reached.map((pid) => (pids.includes(pid) ? pid : UNSEEN_TERMINAL));
};

/**
 * The daemon connects to a terminal only for a thread that it has loaded for that terminal. So a connected terminal
 * that can have made only one opening has made it. How many connections there are, or how late, makes no difference.
 */
const byFirstThread: Rule = (opening, all, clients) => {
  const isOnlyOpeningOf = (pid: number): boolean =>
    all.every((other) => other.pids.includes(pid) === (other === opening));
  const makers = clients.filter(({ pid, connections }) => connections > 0 && isOnlyOpeningOf(pid));
  return opening.kind === 'load' && makers.length === 1 ? makers.map(({ pid }) => pid) : undefined;
};

/** A terminal that joins a thread has not had it before. */
const byJoining: Rule = (opening, all) => {
  if (opening.kind !== 'join') return undefined;
  const hadIt = settledPids(all.filter(({ thread, at }) => thread === opening.thread && at < opening.at));
  return opening.pids.filter((pid) => pid === UNSEEN_TERMINAL || !hadIt.includes(pid));
};

/** `hasEveryThread` is false when `openings` may lack a thread that the clients' connections belong to. */
export function narrowDown(
  openings: readonly Opening[],
  clients: readonly Client[],
  hasEveryThread: boolean,
): Opening[] {
  const rules = [bySharedConnection, byLoggedConnection, byJoining];
  return applyRules(hasEveryThread ? [...rules, byFirstThread] : rules, openings, clients);
}

/** Applies the rules until none strikes out another terminal. */
export function applyRules(
  rules: readonly Rule[],
  openings: readonly Opening[],
  clients: readonly Client[],
): Opening[] {
  for (const rule of rules) {
    for (const opening of openings.filter((each) => !isSettled(each))) {
      const possible = rule(opening, openings, clients) ?? opening.pids;
      const pids = opening.pids.filter((pid) => possible.includes(pid));
      if (pids.length === 0 || pids.length === opening.pids.length) continue;
      const narrowed = openings.map((each) => (each === opening ? { ...opening, pids } : each));
      return applyRules(rules, narrowed, clients);
    }
  }
  return [...openings];
}
