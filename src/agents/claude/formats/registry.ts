// The registry is Claude Code's folder with a record for each running session. Its format is undocumented, so every
// field but two may be missing. ccperch never writes there.
import path from 'node:path';
import * as v from 'valibot';
import { Pid, SessionId } from '../../../model/ids';
import { listFolder, readJson } from '../../../system/files';
import { maybeFlag, maybeNumber, maybeText, parseOrSkip } from '../../../system/lenient';

/** The folder also holds keys, which must never be opened, so only files with such a name are read. */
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

/** Whether a program runs the session, through `claude -p` or the SDK. */
export const isScripted = (entrypoint = 'cli'): boolean => entrypoint.startsWith('sdk');

/** A registry record, with what can be learnt only by watching it change. */
export interface RegistryEntry extends RegistryRecord {
  configDir: string;
  /** A time at which its process was running. */
  seenAt?: number;
  /** When the status became what it is. Dialogs that follow each other share one. */
  since: number;
  /** While waiting: requests older than this were answered in an earlier wait. Zero when that was not seen. */
  askedAfter: number;
  /** True if the status has not changed since the record was first read. A wait may then be older than `since`. */
  isFirstStatus: boolean;
}

export function followRecord(
  previous: RegistryEntry | undefined,
  record: RegistryRecord,
  configDir: string,
  now: number,
): RegistryEntry {
  const entry = { ...record, configDir, seenAt: record.startedAt };
  if (previous && continues(previous, record)) {
    const { since, askedAfter, isFirstStatus } = previous;
    return { ...entry, since, askedAfter, isFirstStatus };
  }
  const since = record.statusUpdatedAt ?? (previous ? now : (record.startedAt ?? now));
  // An earlier status with a later time means that the clock was set back.
  const askedAfter =
    previous && previous.status !== 'waiting' && previous.since <= since ? previous.since : 0;
  return { ...entry, since, askedAfter, isFirstStatus: !previous };
}

/**
 * Whether a record still describes the same period. The same status with a new time means that another status was
 * missed in between. But a wait also gets a new time when the next dialog has another reason, and that is still one
 * wait.
 */
const continues = (previous: RegistryRecord, record: RegistryRecord): boolean =>
  previous.procStart === record.procStart &&
  previous.status === record.status &&
  (previous.statusUpdatedAt === record.statusUpdatedAt || previous.waitingFor !== record.waitingFor);

/** What the registry says a session is doing. Undefined when it doesn't say, or not in words we know. */
export function stateInRegistry(entry: RegistryEntry): 'idle' | 'working' | 'waiting' | undefined {
  switch (entry.status) {
    case 'idle':
    case 'shell':
      return 'idle';
    case 'busy':
      // A turn sent to the background leaves this record busy for good. The job has a record of its own.
      return entry.parkedJobId ? 'idle' : 'working';
    case 'waiting':
      return hasDialogOpen(entry) ? 'idle' : 'waiting';
    default:
      return undefined;
  }
}

/** A menu that the user opened, or a dialog that Claude Code opened itself: the record doesn't tell which. */
export const hasDialogOpen = ({ status, waitingFor }: RegistryRecord): boolean =>
  status === 'waiting' && waitingFor === 'dialog open';
