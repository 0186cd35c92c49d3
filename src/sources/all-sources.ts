import { LocalSource } from './local/local-source';
import { RemoteSource } from './remote/remote-source';
import type { Source } from './source';

/** What the app and the commands follow. */
export function allSources(): Source[] {
  const local = new LocalSource();
  return [local, new RemoteSource((id) => local.hasSession(id))];
}
