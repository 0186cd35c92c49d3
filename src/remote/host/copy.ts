// On the host: places and removes the copy of ccperch that a laptop sends, and the files that its hooks have made.
import fs from 'node:fs';
import * as v from 'valibot';
import { clearOurs } from '../../system/our-folder';
import { OUR_FILES, ourFolder, ourPath } from '../../system/paths';
import { hasEverChosen, updateInstalls } from '../../settings/installs-file';
import { listFolder, readJson, readText, statOf } from '../../system/files';
import { parseOrSkip } from '../../system/lenient';
import { filesOfCopy, NODE_LINK } from '../wire/build';
import { inCopy, RECORD_NAME, type HostRecord } from './record';
import { agentsFolders } from '../../agents/list';

/** Only the host's own user makes these files, by using ccperch there. */
const USERS_FILES: string[] = [OUR_FILES.preferences, OUR_FILES.remotes, OUR_FILES.sshHelpers, OUR_FILES.app];

export const hasCopy = (): boolean => statOf(inCopy('cli.js')) !== undefined;

export const versionOfCopy = (): string | undefined =>
  parseOrSkip(v.object({ version: v.string() }), readJson(inCopy('package.json')))?.version;

const erase = (file: string): void => fs.rmSync(file, { recursive: true, force: true, maxRetries: 3 });

const draftPath = (name: string): string => inCopy(`${name}.new`);

/**
 * Puts the running build there, if `work` succeeds. The files are written as drafts before `work` and renamed after it,
 * so a full disk changes nothing, and a job that is interrupted leaves a copy that the next link finds outdated.
 */
export async function placeCopyAfter<T>(work: () => Promise<T>): Promise<{ hasChanged: boolean; result: T }> {
  const due = Object.entries(filesOfCopy()).filter(([name, text]) => readText(inCopy(name)) !== text);
  const names = [NODE_LINK, ...due.map(([name]) => name)];
  try {
    erase(draftPath(NODE_LINK));
    fs.symlinkSync(process.execPath, draftPath(NODE_LINK));
    for (const [name, text] of due) fs.writeFileSync(draftPath(name), text, { mode: 0o600 });
    const result = await work();
    for (const name of names) fs.renameSync(draftPath(name), inCopy(name));
    return { hasChanged: due.length > 0, result };
  } finally {
    for (const name of names) erase(draftPath(name));
  }
}

/** Deletes all that the installer and the hooks have added to ccperch's folder. */
export function removeHookFiles({ foundFiles }: HostRecord): void {
  // Only the start of a name is compared, so that a file's lock, draft and damaged copy are kept with it.
  const kept = [...USERS_FILES, OUR_FILES.remoteCopy].map((name) => name.split('.')[0]);
  const removeIfOurs = (name: string): void => {
    if (!foundFiles.includes(name) && !kept.includes(name.split('.')[0])) clearOurs(name, agentsFolders());
  };
  // The launcher goes first, so that running sessions start no hook that would write here again.
  removeIfOurs(OUR_FILES.launcher);
  // installs.json goes last, because it is what tells a later job that these files are ours to remove.
  const last: string[] = [OUR_FILES.installs, OUR_FILES.mark];
  for (const name of listFolder(ourFolder())) if (!last.includes(name)) removeIfOurs(name);
  removeIfOurs(OUR_FILES.installs);
  if (hasEverChosen()) updateInstalls({ isByRemote: undefined });
  removeIfOurs(OUR_FILES.mark);
}

/**
 * Deletes cli.js first, so that nothing runs from half a copy. It deletes record.json last, because that file says what
 * is ours to remove.
 */
export function removeCopy(): void {
  const others = listFolder(ourPath('remoteCopy')).filter((name) => name !== RECORD_NAME);
  for (const name of ['cli.js', ...others, RECORD_NAME]) erase(inCopy(name));
  erase(ourPath('remoteCopy'));
}
