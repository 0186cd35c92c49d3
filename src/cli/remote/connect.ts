// Connects to every host once, for `remote list` and `doctor`.
import type { RemoteStatus } from '../../model/snapshot';
import { RemoteSource } from '../../remote/client/remote-source';

interface ConnectionReport extends RemoteStatus {
  sessions: number;
}

const SLOW_CONNECTION_MS = 1000;

/** Logs in to every host as the app does, waits until each has answered or failed, and tries its hooks. */
export async function connectToAll(onSlow?: (names: string[]) => void): Promise<ConnectionReport[]> {
  const isLocalSession = (): boolean => false;
  const source = new RemoteSource(isLocalSession);
  source.start(() => undefined);
  const stillConnecting = (): string[] =>
    (source.report().remotes ?? []).filter(({ connected }) => !connected).map(({ name }) => name);
  const timer = setTimeout(() => onSlow?.(stillConnecting()), SLOW_CONNECTION_MS);
  await source.settled();
  clearTimeout(timer);
  const { rows, remotes = [] } = source.report();
  const reports = remotes.map(async (status) => ({
    ...status,
    problem: status.problem ?? (status.connected ? ((await source.tryHooks(status.name)) ?? null) : null),
    sessions: rows.filter(({ session }) => session.host === status.name).length,
  }));
  return Promise.all(reports).finally(() => source.stop());
}
