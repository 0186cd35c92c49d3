// Connects to every host once, for `remote list` and `doctor`.
import type { RemoteStatus } from '../../model/snapshot';
import { RemoteSource } from '../../remote/client/remote-source';

interface LinkReport extends RemoteStatus {
  sessions: number;
}

const SLOW_CONNECTION_MS = 1000;

/** Logs in to every remote as the app does, and waits until each has answered or failed. */
export async function connectToAll(onSlow?: (names: string[]) => void): Promise<LinkReport[]> {
  const source = new RemoteSource(() => false);
  source.start(() => undefined);
  const stillConnecting = (): string[] =>
    (source.report().remotes ?? []).filter(({ connected }) => !connected).map(({ name }) => name);
  const timer = setTimeout(() => onSlow?.(stillConnecting()), SLOW_CONNECTION_MS);
  await source.settled();
  clearTimeout(timer);
  const { rows, remotes = [] } = source.report();
  source.stop();
  return remotes.map((status) => ({
    ...status,
    sessions: rows.filter(({ session }) => session.host === status.name).length,
  }));
}
