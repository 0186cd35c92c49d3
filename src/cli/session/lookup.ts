// Finds the session or request that a command names, and hands the command a monitor (the live list of sessions) that
// includes it. Only the hosts that are needed are contacted. A slow host is waited for, and an unreachable one is never
// reported as "not found".
import type { Snapshot } from '../../model/snapshot';
import type { Monitor } from '../../monitor/monitor';
import { commandDeadline, hostNames, openMonitor } from '../../monitor/start';
import { remark } from '../output';
import { isOnlyStartOfId } from './naming';

/** `unsure` means that a session fits, but that one on a host could fit better or as well. Every host is then awaited. */
export type Found = boolean | 'unsure';

type IsFound = (snapshot: Snapshot) => Found;
type Work<T> = (monitor: Monitor) => T | Promise<T>;

const WAITING_NOTICE_DELAY_MS = 500;

/** The host that a name such as `box:shop` starts with. A host's own name can hold colons, so the longest wins. */
const hostPrefix = (name: string): string[] =>
  hostNames()
    .filter((host) => name.startsWith(`${host}:`))
    .sort((a, b) => b.length - a.length)
    .slice(0, 1);

/** A request's id starts with its host, if it has one. */
export const withSessionsForRequest = <T>(id: string, isFound: IsFound, work: Work<T>): Promise<T> =>
  searchHostsInTurn([hostPrefix(id)], isFound, work);

/** Looks on this machine, and only then on the host that the name starts with, or else on all of them. */
export function withSessionsFor<T>(name: string, isFound: IsFound, work: Work<T>): Promise<T> {
  const named = hostPrefix(name);
  const hosts = named.length > 0 ? named : hostNames();
  if (hosts.length === 0) return searchHostsInTurn([[]], isFound, work);
  function isFoundForSure(snapshot: Snapshot): Found {
    const found = isFound(snapshot);
    return found && isOnlyStartOfId([...snapshot.sessions, ...snapshot.ended], name) ? 'unsure' : found;
  }
  return searchHostsInTurn([[], hosts], isFoundForSure, work);
}

/** For a choice among the sessions of all machines, such as the most urgent. */
export const withAllSessions = <T>(isFound: IsFound, work: Work<T>): Promise<T> =>
  searchHostsInTurn([hostNames()], isFound, work);

/** Tries each list of hosts in turn. `work` runs on a sure match, or else once every host has answered or failed. */
async function searchHostsInTurn<T>(
  [hosts = [], ...others]: string[][],
  isFound: IsFound,
  work: Work<T>,
): Promise<T> {
  let onUpdate = (): void => undefined;
  const monitor = openMonitor({ onUpdate: () => onUpdate() }, hosts);
  const notice = setTimeout(() => sayWhoIsAwaited(monitor.snapshot), WAITING_NOTICE_DELAY_MS);
  try {
    const found = new Promise<void>((resolve) => {
      onUpdate = () => void ((hosts.length === 0 || isFound(monitor.snapshot) === true) && resolve());
      onUpdate();
    });
    // Even after a match the other hosts get a moment, since the name may fit one of their sessions too.
    await Promise.race([monitor.settled(), Promise.all([found, commandDeadline(monitor)])]);
    clearTimeout(notice);
    monitor.startAfresh();
    const outcome = isFound(monitor.snapshot);
    if (outcome === true) return await work(monitor);
    if (others.length === 0) {
      if (!outcome) throwIfListIsIncomplete(monitor.snapshot);
      return await work(monitor);
    }
  } finally {
    clearTimeout(notice);
    monitor.stop();
  }
  return searchHostsInTurn(others, isFound, work);
}

function sayWhoIsAwaited({ remotes }: Snapshot): void {
  const awaited = remotes.filter(({ connected }) => !connected);
  if (awaited.length > 0) remark(`Waiting for ${awaited.map(({ name }) => name).join(', ')}…`);
}

function throwIfListIsIncomplete({ remotes, problems }: Snapshot): void {
  const unreachable = remotes
    .filter(({ connected }) => !connected)
    .map(({ name, problem }) => `${name} is unreachable. ${problem ?? ''}`.trim());
  const reasons = [...unreachable, ...problems];
  if (reasons.length > 0)
    throw new Error(`Nothing was found, but it may still be there: ${reasons.join(' ')}`);
}
