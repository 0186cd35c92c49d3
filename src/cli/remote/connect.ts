// Connects to every host once, for `remote list` and `doctor`.
import type { RemoteStatus } from '../../model/snapshot';
import { RemoteSource } from '../../remote/client/remote-source';

interface LinkReport extends RemoteStatus {
  sessions: number;
}

const SLOW_CONNECTION_MS = 1000;

/** Logs in to every remote as the app does, waits until each has answered or failed, and tries its hooks. */
export async function connectToAll(onSlow?: (names: string[]) => void): Promise<LinkReport[]> {
  const source = new RemoteSource(() => false);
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
