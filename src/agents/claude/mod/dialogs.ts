// Part of the mod, which is ccperch's plugin inside Claude Code. It saves Claude Code's reason for showing each
// permission dialog, because hooks are not told the reason. It also deletes a request's stored text once its dialog has
// closed. Claude Code's registry, a folder with a JSON record for each running process, says whether a dialog is open.
import type { StoredReason } from '../store/request-file';
import type { Ask, Engine } from './engine';
import { findFolders, namesIn, readJson, type Folders } from './folders';
import type { RegistryRecord } from '../formats/registry';

const LARGEST_REQUEST = 1024 * 1024;
/** A hook can store a request this long before the registry shows its dialog, so newer files are not deleted yet. */
const HOOK_LEAD_MS = 3000;
const CHECK_EVERY_MS = 1000;

let isChecking = false;
let ownPid: number | undefined;
/** Claude Code redraws a dialog at every key press, so this keeps us from saving its reason twice. */
let lastNoted = '';

/**
 * Finds Claude Code's pid by looking up this session in the registry. The mod API's `hookEnv` also gives the pid, but
 * calling it creates a plugin data folder in the user's Claude folder. Returns undefined unless exactly one process has
 * this session.
 */
async function findOwnPid($: Engine, configDir: string): Promise<number | undefined> {
  if (ownPid) return ownPid;
  const sessionId = await $.session.id();
  const pids: number[] = [];
  for (const name of await namesIn($, `${configDir}/sessions`)) {
    if (!/^\d+\.json$/.test(name)) continue;
    const record = await readJson<{ sessionId: string }>($, `${configDir}/sessions/${name}`);
    if (record?.sessionId === sessionId) pids.push(parseInt(name));
  }
  return (ownPid = pids.length === 1 ? pids[0] : undefined);
}

export async function noteReason(
  $: Engine,
  { tool, input, tool_use_id: callId, reason }: Ask,
): Promise<void> {
  if (!reason || lastNoted === callId + reason || !/^[a-z][\w-]*$/i.test(callId)) return;
  lastNoted = callId + reason;
  const folders = await findFolders($);
  if (!folders) return;
  const stored: StoredReason = { version: 1, sessionId: await $.session.id(), tool, input, reason };
  const text = JSON.stringify(stored);
  const pid = (await findOwnPid($, folders.configDir)) ?? 0;
  if (text.length < LARGEST_REQUEST)
    await $.fs.write(`${folders.ourFolder}/reasons/${pid}-${callId}.json`, text);
}

/**
 * Deletes the text of closed requests, in case ccperch is not running to do that. It checks every second, until the
 * turn has ended and no text is left.
 */
export async function deleteRequestsAsTheyClose($: Engine, isInTurn: () => boolean): Promise<void> {
  if (isChecking) return;
  isChecking = true;
  try {
    do await $.clock.sleep(CHECK_EVERY_MS);
    while ((await deleteClosedRequests($)) > 0 || isInTurn());
  } finally {
    isChecking = false;
  }
}

/** Returns how many of this process's files are left. */
async function deleteClosedRequests($: Engine): Promise<number> {
  const folders = await findFolders($);
  const files = folders ? await ownFiles($, folders) : [];
  if (!folders || files.length === 0) return 0;
  const record = await readJson<RegistryRecord>($, `${folders.configDir}/sessions/${ownPid}.json`);
  if (!record?.status || record.status === 'waiting') return files.length;

  let left = 0;
  for (const file of files) {
    const { mtimeMs } = await $.fs.stat(file);
    if (mtimeMs < Math.max(record.statusUpdatedAt ?? 0, Date.now() - HOOK_LEAD_MS)) await $.fs.remove(file);
    else left++;
  }
  return left;
}

async function ownFiles($: Engine, { ourFolder, configDir }: Folders): Promise<string[]> {
  const files: string[] = [];
  for (const folder of [`${ourFolder}/requests`, `${ourFolder}/reasons`]) {
    for (const name of await namesIn($, folder)) {
      if (!name.startsWith(`${await findOwnPid($, configDir)}-`)) continue;
      // Another machine that shares the folder may have the same pid, so the session's id must match too.
      const stored = await readJson<StoredReason>($, `${folder}/${name}`);
      if (stored?.sessionId === (await $.session.id())) files.push(`${folder}/${name}`);
    }
  }
  return files;
}
