// Sessions of which Claude Code's registry gives no status. Only tool hooks can tell what these are doing.
import path from 'node:path';
import { isScripted, recordFiles, type RegistryRecord } from '../formats/registry';
import { all, latest } from '../store/facts';
import { readState, STATE_FILE_NAME } from '../store/state-file';
import { listFolder } from '../../../system/files';
import { Liveness } from '../../../system/liveness';
import type { Statusless } from '../../../settings/accounts';
import { FOLDERS } from '../store/folders';

/** A record is first written without a status, which follows within a second. */
export const STATUS_DUE_MS = 5000;

const isOverdue = (startedAt = 0): boolean => Date.now() - startedAt > STATUS_DUE_MS;

/** `running` are the live sessions in the registries of `configDirs`. */
export function findStatusless(
  configDirs: readonly string[],
  running: readonly RegistryRecord[],
): Statusless | undefined {
  const record = running.find(
    ({ status, spare, entrypoint, startedAt }) =>
      !status && !spare && !isScripted(entrypoint) && isOverdue(startedAt),
  );
  return record || hasUnregisteredSession(configDirs)
    ? { version: record?.version, at: Date.now() }
    : undefined;
}

/** One that was started from inside another session, as through a tmux server, has hooks but no record. */
function hasUnregisteredSession(configDirs: readonly string[]): boolean {
  const registered = configDirs.flatMap(recordFiles).map((file) => parseInt(path.basename(file)));
  const claims = listFolder(FOLDERS.sessions.path)
    .filter((name) => STATE_FILE_NAME.test(name))
    .map((name) => readState(FOLDERS.sessions.file(name))?.facts ?? [])
    .filter((facts) => !latest(facts, 'end') && facts.some(({ at }) => isOverdue(at)))
    .flatMap((facts) => all(facts, 'origin'))
    .filter(({ configDir, entrypoint }) => configDirs.includes(configDir) && !isScripted(entrypoint))
    .flatMap(({ pid, ...origin }) =>
      pid && !registered.includes(pid) ? [{ ...origin, pid, seenAt: origin.at }] : [],
    );
  const liveness = new Liveness();
  liveness.follow(claims);
  return claims.some((claim) => liveness.isAlive(claim));
}
