// installs.json: what the user has switched on, and which of Claude Code's accounts (config folders) have our hooks.
// The file's existence also means that the user has installed or uninstalled before.
import * as v from 'valibot';
import type { Choices, Switch } from '../model/setup';
import { parseJson, readText, statOf } from '../system/files';
import { parseUnlessCutShort } from '../system/json-mistakes';
import { lenient, maybeFlag } from '../system/lenient';
import { ourPath } from '../system/paths';
import { listOf, StoredFile } from '../system/stored-file';

const texts = lenient(v.array(v.string()));

/** The stored form of `EmptyContainers` in edit.ts. */
export const StoredEmptyContainers = v.fallback(v.record(v.string(), v.nullable(v.string())), {});

/** Besides these fields, each choice is stored under the name of its switch. */
const Installs = v.looseObject({
  version: v.literal(1),
  installs: listOf(v.looseObject({ configDir: v.string(), empties: StoredEmptyContainers })),
  /** The accounts that had the hooks before the last `uninstall`. */
  removed: texts,
  /** The switches that this machine's own user set last, as opposed to a laptop that has added it as a host. */
  ownChoices: texts,
  /** The folders that ccperch made in an account for an add-on, and removes with it. */
  madeFolders: texts,
  /** Set while the hooks are here only because a laptop added this machine as a host. */
  isByRemote: maybeFlag,
});

type Installs = v.InferOutput<typeof Installs>;

export const installsFile = (): StoredFile<Installs> =>
  new StoredFile<Installs>(ourPath('installs'), {
    schema: Installs,
    fresh: { version: 1, installs: [] },
    isForPeople: true,
    readMistyped: parseUnlessCutShort,
  });

export const readInstalls = (): Installs => installsFile().read();

/** Keeps two installers from running at once, because each would overwrite the record of the other's accounts. */
export const withInstallLock = <T>(work: () => T): Promise<T> => installsFile().withLock(work);

/** Call this only within `withInstallLock`. */
export function updateInstalls(changes: Partial<Installs>): void {
  installsFile().updateInLock((installs) => ({ ...installs, ...changes }));
}

export const hasEverChosen = (): boolean => statOf(ourPath('installs')) !== undefined;

/**
 * Reads the user's choices. A switch that starts on at a first install stays off if the file was ever damaged, because
 * the user may have switched it off.
 */
export function readStoredChoices(switches: readonly Switch[]): Choices {
  const stored = readInstalls();
  const isFirstInstall = stored.installs.length === 0 && installsFile().damagedCopies().length === 0;
  function readChoice({ name, isOnAtFirstInstall, offer }: Switch): boolean | undefined {
    const choice = stored[name];
    if (typeof choice === 'boolean') return choice;
    if (isOnAtFirstInstall && isFirstInstall) return true;
    return offer ? undefined : false;
  }
  return Object.fromEntries(switches.map((each) => [each.name, readChoice(each)]));
}

/** What is really on. A switch is off while the one that it needs is off, although its choice stays stored. */
export function choicesInEffect(switches: readonly Switch[], stored: Choices): Choices {
  const paused = switches.filter(({ needs }) => needs && !stored[needs.name]);
  return { ...stored, ...Object.fromEntries(paused.map(({ name }) => [name, false])) };
}

/** The accounts whose paths can still be found in the text of a damaged installs.json. */
export const accountsInDamagedFiles = (): string[] =>
  installsFile()
    .damagedCopies()
    .flatMap((file) => readText(file)?.match(/(?<="configDir": ?)"(?:[^"\\]|\\.)*"/g) ?? [])
    .map((quoted) => String(parseJson(quoted)))
    .filter((folder) => statOf(folder));
