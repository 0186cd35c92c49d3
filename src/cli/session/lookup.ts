// Gives a command a monitor that holds what it is after. It logs in only to the hosts that it needs, waits for
// them however slow they are, and never takes a host's silence for an answer.
import type { Snapshot } from '../../model/snapshot';
import type { Monitor } from '../../monitor/monitor';
import { commandDeadline, hostNames, openMonitor } from '../../monitor/start';
import { remark } from '../output';
import { isOnlyStartOfId } from './naming';

type IsFound = (snapshot: Snapshot) => boolean;
type Work<T> = (monitor: Monitor) => T | Promise<T>;

const WAIT_IN_SILENCE_MS = 500;

/** The host that a name such as `box:shop` starts with. A host's own name can hold colons, so the longest wins. */
const hostsNamedIn = (name: string): string[] =>
  hostNames()
    .filter((host) => name.startsWith(`${host}:`))
    .sort((a, b) => b.length - a.length)
    .slice(0, 1);

/** A request's id starts with its host, if it has one. */
export const withSessionsForRequest = <T>(id: string, isFound: IsFound, work: Work<T>): Promise<T> =>
  withFirstThatHas([hostsNamedIn(id)], isFound, work);

/** Looks on this machine, and only then on the host that the name starts with, or else on all of them. */
export function withSessionsFor<T>(name: string, isFound: IsFound, work: Work<T>): Promise<T> {
  const named = hostsNamedIn(name);
  const hosts = named.length > 0 ? named : hostNames();
  if (hosts.length === 0) return withFirstThatHas([[]], isFound, work);
  const isFoundForSure = (snapshot: Snapshot): boolean =>
    isFound(snapshot) &&
    (snapshot.remotes.length > 0 || !isOnlyStartOfId([...snapshot.sessions, ...snapshot.ended], name));
  return withFirstThatHas([[], hosts], isFoundForSure, work);
}

/** For a choice among the sessions of all machines, such as the most urgent. */
export const withAllSessions = <T>(isFound: IsFound, work: Work<T>): Promise<T> =>
  withFirstThatHas([hostNames()], isFound, work);

/** Tries each list of hosts in turn. If `work` finds nothing, then nothing is there. */
async function withFirstThatHas<T>(
  [hosts = [], ...others]: string[][],
  isFound: IsFound,
  work: Work<T>,
): Promise<T> {
  let onUpdate = (): void => undefined;
  const monitor = openMonitor({ onUpdate: () => onUpdate() }, hosts);
  const notice = setTimeout(() => sayWhoIsAwaited(monitor.snapshot), WAIT_IN_SILENCE_MS);
  try {
    const found = new Promise<void>((resolve) => {
      onUpdate = () => void ((hosts.length === 0 || isFound(monitor.snapshot)) && resolve());
      onUpdate();
    });
    // Even after a find the others get a moment, since the name may fit one of their sessions too.
    await Promise.race([monitor.settled(), Promise.all([found, commandDeadline()])]);
    clearTimeout(notice);
    monitor.startAfresh();
    if (isFound(monitor.snapshot)) return await work(monitor);
    if (others.length === 0) {
      refuseToGuess(monitor.snapshot);
      return await work(monitor);
    }
  } finally {
    clearTimeout(notice);
    monitor.stop();
  }
  return withFirstThatHas(others, isFound, work);
}

function sayWhoIsAwaited({ remotes }: Snapshot): void {
  const awaited = remotes.filter(({ connected }) => !connected);
  if (awaited.length > 0) remark(`Waiting for ${awaited.map(({ name }) => name).join(', ')}…`);
}

function refuseToGuess({ remotes, problems }: Snapshot): void {
  const unreachable = remotes
    .filter(({ connected }) => !connected)
    .map(({ name, problem }) => `${name} is unreachable. ${problem ?? ''}`.trim());
  const doubts = [...unreachable, ...problems];
  if (doubts.length > 0) throw new Error(`Nothing was found, but it may still be there: ${doubts.join(' ')}`);
}
