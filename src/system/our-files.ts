// Which files in our folder are provably ours. CCPERCH_HOME can point at any folder, and the user can put
// anything into it, so a file is ours only by a name that nobody else would choose, or by what it holds.
import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { listFolder, parseJson, readText } from './files';
import { OUR_FILES, ourFolder, ourPath } from './paths';

type Proof = (name: string, file: string) => boolean;

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}(\.json)?$/;

/** What a file's lock, draft and damaged copy add to its name. */
const COMPANION = /\.lock$|\.\d+(-[\da-f]+)?\.tmp$|\.damaged(-\d+)?(?=\.json)/g;

const named =
  (pattern: RegExp): Proof =>
  (name) =>
    pattern.test(name);

/** A session's file names its session. One that was cut short can only be told by its name. */
const sessionFileWith =
  (field: string): Proof =>
  (name, file) => {
    if (!name.endsWith('.json')) return false;
    if (/\.json\.lock$|\.damaged(-\d+)?\.json$/.test(file)) return true;
    const text = readText(file);
    const json = parseJson(text);
    if (json === undefined) return UUID.test(name) || text?.startsWith('{"version":1,"id":') === true;
    return v.is(v.object({ version: v.literal(1), id: v.string(), [field]: v.unknown() }), json);
  };

/** It is named by the id of a tool call, whose form is up to the model's provider. */
const isReason: Proof = (name, file) =>
  /^\d+-(toolu|tooluse|call)_[\w-]+\.json$/.test(name) ||
  readText(file)?.startsWith('{"version":1,"sessionId":') === true;

const FILES_IN: Record<string, Proof> = {
  [OUR_FILES.sessions]: sessionFileWith('facts'),
  [OUR_FILES.tombstones]: sessionFileWith('facts'),
  [OUR_FILES.reports]: sessionFileWith('configDir'),
  [OUR_FILES.requests]: named(/^\d+-[\da-f]{12}\.json$/),
  [OUR_FILES.answers]: named(/^[\da-f]{12}\.json$/),
  [OUR_FILES.reasons]: isReason,
  [OUR_FILES.inbox]: named(/^\d+(\.fifo|-[\da-f]+\.receipt)$/),
  [OUR_FILES.firstCalls]: named(UUID),
  [OUR_FILES.backups]: named(/-\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d\.\d{3}Z-\d+\.json$/),
  [OUR_FILES.codex]: named(/^(ccperch-hook\.sh|(homes|threads|request-\d+)\.json)$/),
  [OUR_FILES.sshHelpers]: named(/^(ssh|shell)$/),
  [OUR_FILES.app]: named(/^((limits|banners)\.json|clicked-banner)$/),
};

/** By the hook in it, or by its record, which is written first and deleted last. */
function isRemoteCopy(): boolean {
  const textOf = (name: string): string | undefined => readText(path.join(ourPath('remoteCopy'), name));
  const HostRecord = v.object({ version: v.number(), foundFiles: v.array(v.unknown()) });
  return (
    textOf('hook.js')?.includes('CCPERCH_HOME') === true || v.is(HostRecord, parseJson(textOf('record.json')))
  );
}

const isFolder = (file: string): boolean =>
  fs.lstatSync(file, { throwIfNoEntry: false })?.isDirectory() === true;

/** One of our folders counts when all that it holds does. */
export function isOurFile(file: string): boolean {
  const [top = '', inner, ...deeper] = path.relative(ourFolder(), file).split(path.sep);
  if (top === OUR_FILES.remoteCopy) return isRemoteCopy();
  const isOursInside = Object.hasOwn(FILES_IN, top) ? FILES_IN[top] : undefined;
  const contents = (): string[] => listFolder(file).map((name) => path.join(file, name));
  if (isOursInside && inner === undefined) return isFolder(file) && contents().every(isOurFile);

  // Apart from those, our only folders are locks, which are empty.
  if (deeper.length > 0 || (isFolder(file) && (!file.endsWith('.lock') || contents().length > 0)))
    return false;
  if (inner !== undefined) return isOursInside?.(inner.replace(COMPANION, ''), file) ?? false;
  return Object.values<string>(OUR_FILES).includes(top.replace(COMPANION, ''));
}
