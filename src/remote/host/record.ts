// On the host: record.json, which says who uses this home and what was here before ccperch came. A job (a laptop's
// request to set up or remove ccperch here) uses this record to decide what to switch on, switch off or remove.
import { randomBytes } from 'node:crypto';
import path from 'node:path';
import * as v from 'valibot';
import { readChoices } from '../../agents/setup';
import { readInstalls } from '../../settings/installs-file';
import { listFolder, readJson, statOf } from '../../system/files';
import { parseUnlessCutShort } from '../../system/json-mistakes';
import { maybeNumber, maybeText, parseOrSkip } from '../../system/lenient';
import { defaultFolder, OUR_FILES, ourFolder, ourPath } from '../../system/paths';
import { listOf, StoredFile } from '../../system/stored-file';
import { Choices, ID_OF_0_2_0 } from '../wire/jobs';

export const RECORD_NAME = 'record.json';

/** One laptop's use of one machine. Several machines can share this home. */
const Entry = v.looseObject({
  id: v.string(),
  machine: v.string(),
  name: maybeText,
  addedAt: maybeNumber,
  ...Choices.entries,
});

export type Entry = v.InferOutput<typeof Entry>;

/** What the home was like before the first laptop came. */
const OriginalState = v.object({
  /** The names that ccperch's folder already held. */
  foundFiles: v.array(v.string()),
  /** The folders that did not exist, innermost first. */
  madeFolders: v.array(v.string()),
  /** The settings already had our entries, as they do when they are shared between machines. */
  foundEntries: v.boolean(),
  /** The mod, which is ccperch's plugin inside Claude Code, was already installed. */
  foundMod: v.boolean(),
});

/** Besides these fields, each optional agent has a field like `foundEntries`: see `foundEntriesField` in hooks.ts. */
const HostRecord = v.looseObject({
  version: v.literal(1),
  /** A random id, which tells this home from one with the same path on a clone of the machine. */
  id: v.string(),
  entries: listOf(Entry),
  ...OriginalState.entries,
  /** The switches that laptops have turned on, as opposed to the host's own user. */
  switchedOn: listOf(v.string()),
});

export type HostRecord = v.InferOutput<typeof HostRecord>;

/** The path of a file in the copy of ccperch on this host. */
export const inCopy = (name: string): string => path.join(ourPath('remoteCopy'), name);

/** The folder and those of its parents that don't exist, innermost first. */
export const missingFolders = (folder: string): string[] =>
  statOf(folder) ? [] : [folder, ...missingFolders(path.dirname(folder))];

/** The record for a home that has none yet. What an interrupted job has left does not count as having been there. */
export function freshRecord(): HostRecord {
  const found = listFolder(ourFolder()).filter((name) => path.parse(name).name !== OUR_FILES.remoteCopy);
  const wasInterrupted = statOf(ourFolder()) && found.length === 0 && ourFolder() === defaultFolder();
  return {
    version: 1,
    id: randomBytes(12).toString('hex'),
    entries: [],
    foundFiles: readInstalls().isByRemote ? [] : found,
    madeFolders: wasInterrupted ? [ourFolder(), path.dirname(ourFolder())] : missingFolders(ourFolder()),
    foundEntries: false,
    foundMod: false,
    switchedOn: [],
  };
}

const recordFile = (): StoredFile<HostRecord> =>
  new StoredFile(inCopy(RECORD_NAME), {
    schema: HostRecord,
    // This value is never used, because `readRecord` returns undefined for a record that is absent.
    fresh: {} as HostRecord,
    isForPeople: true,
    readMistyped: parseUnlessCutShort,
  });

export function readRecord(): HostRecord | undefined {
  const { state, value } = recordFile().inspect();
  return state === 'whole' || (state === 'mistyped' && value.id) ? value : undefined;
}

/** Also migrates what 0.2.0 stored. Throws for a record that must not be replaced, such as a newer release's. */
export function readRecordForJob(): HostRecord | undefined {
  recordFile().readForUpdate();
  return readRecord() ?? migrateTraces();
}

/** 0.2.0 kept traces.json in place of a record, and did not tell laptops apart. */
function migrateTraces(): HostRecord | undefined {
  const Traces = v.object({ ...OriginalState.entries, switchedAnswersOn: v.boolean() });
  const traces = parseOrSkip(Traces, readJson(inCopy('traces.json')));
  if (!traces) return undefined;
  const { switchedAnswersOn, ...originalState } = traces;
  const answers = readChoices().answers && (switchedAnswersOn || readInstalls().isByRemote === true);
  return {
    ...freshRecord(),
    ...originalState,
    entries: [{ id: ID_OF_0_2_0, machine: '', ...v.parse(Choices, { answers }) }],
    switchedOn: answers ? ['answers'] : [],
  };
}

/** Call this only within a job, which holds the host's lock. */
export const writeRecord = (record: HostRecord): HostRecord => recordFile().updateInLock(() => record);
