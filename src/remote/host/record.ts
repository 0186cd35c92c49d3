// On the host: who uses this home, and what was here before us. All that is switched on or undone follows from it.
import { randomBytes } from 'node:crypto';
import path from 'node:path';
import * as v from 'valibot';
import { listOf, StoredFile } from '../../system/stored-file';
import { defaultFolder, OUR_FILES, ourFolder, ourPath } from '../../system/paths';
import { readChoices, readSetup } from '../../settings/accounts';
import { listFolder, readJson, statOf } from '../../system/files';
import { parseUnlessCutShort } from '../../system/json-mistakes';
import { maybeNumber, maybeText, parseOrSkip } from '../../system/lenient';
import { CHOICES, Choices } from '../wire/jobs';

export const RECORD_NAME = 'record.json';

/** Stands for the laptops that have 0.2.0, which had no ids. The first of them to be upgraded takes it over. */
export const EARLIER_ID = 'earlier';

/** One laptop's use of one machine. Several machines can share this home. */
const Entry = v.looseObject({
  id: v.string(),
  machine: v.string(),
  name: maybeText,
  addedAt: maybeNumber,
  ...Choices.entries,
});

export type Entry = v.InferOutput<typeof Entry>;

const BeforeUs = v.object({
  /** What ccperch's folder held. */
  foundFiles: v.array(v.string()),
  /** The folders that were not there, such as that one, innermost first. */
  madeFolders: v.array(v.string()),
  /** The settings already had our entries, as when they are shared between machines. */
  foundEntries: v.boolean(),
  /** The same for the mod. */
  foundMod: v.boolean(),
});

const HostRecord = v.object({
  version: v.literal(1),
  /** Random. It tells this home from one with the same path on a machine's clone. */
  id: v.string(),
  entries: listOf(Entry),
  ...BeforeUs.entries,
  /** As `foundEntries`, for Codex's hooks.json. */
  foundCodexEntries: v.optional(v.boolean()),
  /** What laptops have switched on. In an install that is the host's own, they switch off nothing else. */
  switchedOn: listOf(v.picklist(CHOICES)),
});

export type HostRecord = v.InferOutput<typeof HostRecord>;

export const inCopy = (name: string): string => path.join(ourPath('remoteCopy'), name);

export const missingFolders = (folder: string): string[] =>
  statOf(folder) ? [] : [folder, ...missingFolders(path.dirname(folder))];

/** The record of a home that has none: how things stand now, apart from what a job that was cut off left. */
export function freshRecord(): HostRecord {
  const found = listFolder(ourFolder()).filter((name) => path.parse(name).name !== OUR_FILES.remoteCopy);
  const wasCutOff = statOf(ourFolder()) && found.length === 0 && ourFolder() === defaultFolder();
  return {
    version: 1,
    id: randomBytes(12).toString('hex'),
    entries: [],
    foundFiles: readSetup().isByRemote ? [] : found,
    madeFolders: wasCutOff ? [ourFolder(), path.dirname(ourFolder())] : missingFolders(ourFolder()),
    foundEntries: false,
    foundMod: false,
    switchedOn: [],
  };
}

const recordFile = (): StoredFile<HostRecord> =>
  new StoredFile(inCopy(RECORD_NAME), {
    schema: HostRecord,
    // Never used: readRecord tells an absent record from an empty one.
    fresh: {} as HostRecord,
    isForPeople: true,
    readMistyped: parseUnlessCutShort,
  });

export function readRecord(): HostRecord | undefined {
  const { state, value } = recordFile().inspect();
  return state === 'whole' || (state === 'mistyped' && value.id) ? value : undefined;
}

/** The same, with what 0.2.0 noted in its place. Throws for a record that must not be replaced. */
export function readRecordForJob(): HostRecord | undefined {
  recordFile().readForUpdate();
  return readRecord() ?? earlierRecord();
}

function earlierRecord(): HostRecord | undefined {
  const Traces = v.object({ ...BeforeUs.entries, switchedAnswersOn: v.boolean() });
  const traces = parseOrSkip(Traces, readJson(inCopy('traces.json')));
  if (!traces) return undefined;
  const { switchedAnswersOn, ...beforeUs } = traces;
  const answers = readChoices().answers && (switchedAnswersOn || readSetup().isByRemote === true);
  return {
    ...freshRecord(),
    ...beforeUs,
    entries: [{ id: EARLIER_ID, machine: '', ...v.parse(Choices, { answers }) }],
    switchedOn: switchedAnswersOn ? ['answers'] : [],
  };
}

/** Only within `inTurn`. */
export const writeRecord = (record: HostRecord): HostRecord => recordFile().updateInLock(() => record);

/** A thing is on while any laptop wants it. */
export const wantedIn = ({ entries }: HostRecord): Choices =>
  v.parse(Choices, Object.fromEntries(CHOICES.map((each) => [each, entries.some((entry) => entry[each])])));
