import { sendTrialEvent } from '../../../settings/trial-event';
import { listFolder, readText } from '../../../system/files';
import { CODEX_FOLDER } from '../folder';
import { CODEX_INSTALL } from './wanted';

/** Sends a request of a made-up thread, which no monitor lists. Returns why it was lost, if it was. */
export function tryHook(home: string): string | undefined {
  const id = `ccperch-trial-${process.pid}`;
  return sendTrialEvent(CODEX_INSTALL, home, {
    event: { hook_event_name: 'PermissionRequest', session_id: id, turn_id: id },
    collect() {
      const files = listFolder(CODEX_FOLDER.path).map((name) => CODEX_FOLDER.file(name));
      const written = files.filter((file) => readText(file)?.includes(`"${id}"`));
      for (const file of written) CODEX_FOLDER.delete(file);
      return written.length > 0;
    },
  });
}
