// The whole text of an open request: the one thing that is stored unmasked, and only while it is open. The hook writes
// the request, and the mod (ccperch's plugin inside Claude Code) writes Claude Code's reason for asking.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as v from 'valibot';
import { REQUEST_SETTLES_MS } from '../../../model/closing';
import { SessionId } from '../../../model/ids';
import { readJson, replaceFile, statOf } from '../../../system/files';
import { parseOrSkip } from '../../../system/lenient';
import { whereIs } from '../../../system/pid-domain';
import { FOLDERS } from './folders';

export const LARGEST_REQUEST_BYTES = 1024 * 1024;

const call = {
  version: v.literal(1),
  sessionId: SessionId,
  tool: v.string(),
  /** Absent when it is too large. */
  input: v.optional(v.unknown()),
};

const StoredRequest = v.object({
  ...call,
  cwd: v.optional(v.string()),
  suggestions: v.optional(v.array(v.unknown())),
  isTooLarge: v.boolean(),
  /** The fingerprint of the request's file or plan when it was asked. Absent when the request is too large. */
  fingerprint: v.optional(v.string()),
  /** Which machine or container the pid in the file's name belongs to, for when several share the folder. */
  pidDomain: v.optional(v.string()),
});

const StoredReason = v.object({ ...call, reason: v.string() });

export type StoredRequest = v.InferOutput<typeof StoredRequest>;
export type StoredReason = v.InferOutput<typeof StoredReason>;

export interface RequestName {
  token: string;
  /** The asking process. The file's name begins with this pid, so that the mod can tell which files are its own. */
  pid?: number;
}

export const requestFileOf = ({ token, pid = 0 }: RequestName): string =>
  FOLDERS.requests.file(`${pid}-${path.basename(token)}.json`);

export const writeRequest = (name: RequestName, request: StoredRequest): void =>
  replaceFile(requestFileOf(name), JSON.stringify(request));

export const readRequest = (name: RequestName): StoredRequest | undefined =>
  parseOrSkip(StoredRequest, readJson(requestFileOf(name)));

/** Oldest first. */
function filesIn(folder: 'requests' | 'reasons'): { file: string; writtenAt: number }[] {
  return FOLDERS[folder]
    .list()
    .map((file) => ({ file, writtenAt: statOf(file)?.mtimeMs ?? 0 }))
    .sort((a, b) => a.writtenAt - b.writtenAt);
}

const readReason = (file: string): StoredReason | undefined => parseOrSkip(StoredReason, readJson(file));

/** The hook is not told the id of the tool call, so a reason is matched to its request by the tool and its input. */
const isReasonFor = (request?: StoredRequest, reason?: StoredReason): boolean =>
  !!request &&
  request.sessionId === reason?.sessionId &&
  request.tool === reason.tool &&
  isDeepStrictEqual(request.input, reason.input);

export const reasonFor = (request: StoredRequest): string | undefined =>
  filesIn('reasons')
    .map(({ file }) => readReason(file))
    .findLast((reason) => isReasonFor(request, reason))?.reason;

/**
 * Deletes each request that `isClosed` accepts, and its reason. Another machine's requests are left to that machine.
 * Never throws. Returns whether any text is left.
 */
export function deleteRequests(isClosed: (request: RequestName & { writtenAt: number }) => boolean): boolean {
  const requests = filesIn('requests').flatMap(({ file, writtenAt }) => {
    const [, pid, token] = /^(\d+)-([\da-f]+)\.json/.exec(path.basename(file)) ?? [];
    return token ? [{ token, pid: Number(pid) || undefined, file, writtenAt }] : [];
  });
  const isElsewhere = (request: RequestName): boolean =>
    whereIs(readRequest(request) ?? {}) === 'otherMachine';
  const closed = requests.filter((request) => isClosed(request) && !isElsewhere(request));
  const open = requests.filter((request) => !closed.includes(request));
  const reasonsLeft = filesIn('reasons').filter(({ file, writtenAt }) => {
    const isYoung = Math.abs(Date.now() - writtenAt) < REQUEST_SETTLES_MS;
    const reason = readReason(file);
    const isFor = (request: RequestName): boolean => isReasonFor(readRequest(request), reason);
    // A reason can be written before its request, so a new reason is kept even if it matches no request yet.
    if (open.some(isFor) || (isYoung && !closed.some(isFor))) return true;
    FOLDERS.reasons.delete(file);
    return false;
  });
  for (const { file } of closed) FOLDERS.requests.delete(file);
  return open.length + reasonsLeft.length > 0;
}
