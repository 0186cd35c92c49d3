// The whole text of an open request: the one thing that is stored unmasked, and only while it is open.
import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { SessionId } from '../model/ids';
import { listFolder, readJson, replaceFile, statOf } from '../system/files';
import { parseOrSkip } from '../system/lenient';
import { ourPath } from './paths';

export const LARGEST_REQUEST_BYTES = 1024 * 1024;

const StoredRequest = v.object({
  version: v.literal(1),
  sessionId: SessionId,
  cwd: v.optional(v.string()),
  tool: v.string(),
  /** Absent when it is too large. */
  input: v.optional(v.unknown()),
  suggestions: v.optional(v.array(v.unknown())),
  isTooLarge: v.boolean(),
});

export type StoredRequest = v.InferOutput<typeof StoredRequest>;

export interface RequestName {
  token: string;
  /** The asking process. It leads the file's name, so that the launcher can tell whether it has one open. */
  pid?: number;
}

/** A half-written file that a killed hook left behind counts too. */
const FILE_NAME = /^(\d+)-([\da-f]+)\.json/;

export const requestFileOf = ({ token, pid = 0 }: RequestName): string =>
  path.join(ourPath('requests'), `${pid}-${path.basename(token)}.json`);

export const writeRequest = (name: RequestName, request: StoredRequest): void =>
  replaceFile(requestFileOf(name), JSON.stringify(request));

export const readRequestFile = (file: string): StoredRequest | undefined =>
  parseOrSkip(StoredRequest, readJson(file));

/** Deletes each request of which `isClosed` says so. */
export function deleteRequests(
  isClosed: (request: RequestName & { file: string; ageMs: number }) => boolean,
): void {
  const requests = listFolder(ourPath('requests')).flatMap((name) => {
    const [, pid, token] = FILE_NAME.exec(name) ?? [];
    const file = path.join(ourPath('requests'), name);
    const ageMs = Math.abs(Date.now() - (statOf(file)?.mtimeMs ?? 0));
    return token ? [{ token, pid: Number(pid) || undefined, file, ageMs }] : [];
  });
  for (const { file } of requests.filter(isClosed)) fs.rmSync(file, { force: true });
}

/** A request is written before its fact, and before Claude Code says that it waits. Both are there by this age. */
export const REQUEST_SETTLES_MS = 3000;
