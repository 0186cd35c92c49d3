// Starts a monitor, which keeps the current list of sessions, with its sources and the user's rules.
import { setTimeout as sleep } from 'node:timers/promises';
import { RemoteSource } from '../remote/client/remote-source';
import { readRemotes } from '../remote/client/remotes-file';
import { followPreferences, readPreferences } from '../settings/preferences-file';
import { AGENTS } from '../agents/list';
import type { Source } from '../agents/source';
import { Monitor, type Listener } from './monitor';
import { StoredFilesSource } from './stored-files-source';

/** How long a command waits for other machines. It counts from the start of the process, so `status` prints within 3 s. */
const HOSTS_TIMEOUT_MS = 2700;
/** A busy machine takes longer to list its own sessions. Printing too early could leave out one that waits. */
const THIS_MACHINE_TIMEOUT_MS = 15_000;

/** Resolves once other machines have had their time, and this machine's report is complete. */
export async function commandDeadline(monitor: Monitor): Promise<void> {
  await sleep(Math.max(0, HOSTS_TIMEOUT_MS - performance.now()), undefined, { ref: false });
  await Promise.race([
    monitor.settled((source) => !(source instanceof RemoteSource)),
    sleep(THIS_MACHINE_TIMEOUT_MS, undefined, { ref: false }),
  ]);
}

export const hostNames = (): string[] => readRemotes().map(({ name }) => name);

/** Opens a monitor that follows this machine and the given hosts, by default all of them. The caller must stop it. */
export function openMonitor(listener: Listener = {}, hosts?: readonly string[]): Monitor {
  const local = AGENTS.map((agent) => agent.createSource());
  const isLocalSession = (id: string): boolean => local.some((source) => source.hasSession(id));
  const remote = hosts?.length === 0 ? [] : [new RemoteSource(isLocalSession, hosts)];
  // Problems in ccperch's own files are left out when a command names its hosts. Such a command only looks for one
  // session, and those problems don't affect that.
  const files = hosts ? [] : [new StoredFilesSource()];
  return new Monitor([...local, ...remote, ...files], listener, readPreferences().rules);
}

/** For the app and `watch`, which also follow changes of the rules. The demo gives its own `sources`. */
export function startMonitor(listener: Listener, sources?: Source[]): { monitor: Monitor; stop: () => void } {
  const monitor = sources ? new Monitor(sources, listener, readPreferences().rules) : openMonitor(listener);
  const stopFollowing = followPreferences(({ rules }) => monitor.setRules(rules));
  return {
    monitor,
    stop() {
      stopFollowing();
      monitor.stop();
    },
  };
}

/** Runs `work` once all sources have reported, or the deadline has passed. `status` uses this. */
export async function withMonitor<T>(work: (monitor: Monitor) => T | Promise<T>): Promise<T> {
  const monitor = openMonitor();
  try {
    await Promise.race([monitor.settled(), commandDeadline(monitor)]);
    monitor.startAfresh();
    return await work(monitor);
  } finally {
    monitor.stop();
  }
}
