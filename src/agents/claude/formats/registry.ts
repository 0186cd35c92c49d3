// Claude Code's own record of each running session. Undocumented, and only ever read.
import path from 'node:path';
import * as v from 'valibot';
import { Pid, SessionId } from '../../../model/ids';
import { listFolder, readJson } from '../../../system/files';
import { maybeFlag, maybeNumber, maybeText, parseOrSkip } from '../../../system/lenient';

/** The folder also holds keys, which must never be opened. */
export const RECORD_NAME = /^\d+\.json$/;

const RegistryRecord = v.object({
  pid: Pid,
  sessionId: SessionId,
  procStart: maybeText,
  pidDomain: maybeText,
  startedAt: maybeNumber,
  cwd: maybeText,
  version: maybeText,
  entrypoint: maybeText,
  hostSessionId: maybeText,
  kind: maybeText,
  spare: maybeFlag,
  jobId: maybeText,
  parkedJobId: maybeText,
  name: maybeText,
  nameSource: maybeText,
  nameSince: maybeNumber,
  status: maybeText,
  waitingFor: maybeText,
  statusUpdatedAt: maybeNumber,
});

export type RegistryRecord = v.InferOutput<typeof RegistryRecord>;

export const registryOf = (configDir: string): string => path.join(configDir, 'sessions');

export const parseRecord = (json: unknown): RegistryRecord | undefined => parseOrSkip(RegistryRecord, json);

export const readRecord = (configDir: string, pid: number): RegistryRecord | undefined =>
  parseRecord(readJson(path.join(registryOf(configDir), `${pid}.json`)));

export const recordFiles = (configDir: string): string[] =>
  listFolder(registryOf(configDir))
    .filter((name) => RECORD_NAME.test(name))
    .map((name) => path.join(registryOf(configDir), name));

export const readRegistry = (configDir: string): RegistryRecord[] =>
  recordFiles(configDir).flatMap((file) => parseRecord(readJson(file)) ?? []);

/** `claude -p` and the SDK, by their entry point. */
export const isScripted = (entrypoint = 'cli'): boolean => entrypoint.startsWith('sdk');
