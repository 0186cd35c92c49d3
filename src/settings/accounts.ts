// installs.json: which of Claude Code's folders, one for each account, have our hooks, and what the user chose.
// Even empty, this file says that the user has made their choice.
import * as v from 'valibot';
import { currentConfigDir } from '../agents/claude/formats/config-dir';
import type { InstallChoices } from '../model/view';
import { listOf, StoredFile } from '../system/stored-file';
import { ourPath } from '../system/paths';
import { parseJson, readText, statOf } from '../system/files';
import { parseUnlessCutShort } from '../system/json-mistakes';
import { lenient, maybeFlag, maybeText } from '../system/lenient';

const texts = lenient(v.array(v.string()));

/** A release of Claude Code, and when it was seen. */
const SeenRelease = v.object({ version: v.string(), at: v.number() });

/** A session that gave no status, and its release if that is known. */
const Statusless = v.object({ version: maybeText, at: v.number() });

const Install = v.looseObject({
  configDir: v.string(),
  empties: v.fallback(v.record(v.string(), v.nullable(v.string())), {}),
  /** The events that we registered. One that is gone from the settings was removed by the user. */
  events: texts,
  /** The oldest release that an editor or another app brought along. */
  editor: lenient(SeenRelease),
  /** The session for whose sake the tool hooks are registered. */
  statusless: lenient(Statusless),
});

const Setup = v.object({
  version: v.literal(1),
  installs: listOf(Install),
  /** The accounts that had the hooks when they were removed from all. */
  removed: texts,
  mod: maybeFlag,
  answers: maybeFlag,
  replies: maybeFlag,
  codex: maybeFlag,
  /** The switches that this machine's own user set last, as opposed to a laptop that has added it as a host. */
  ownChoices: texts,
  /** What `claude --version` last said. */
  claude: lenient(SeenRelease),
  /** The `skills` folders that we made for the mod. */
  madeFolders: texts,
  /** Set by a remote copy after its own install. Any other install takes it over. */
  isByRemote: maybeFlag,
});

export type SeenRelease = v.InferOutput<typeof SeenRelease>;
export type Statusless = v.InferOutput<typeof Statusless>;
export type Install = v.InferOutput<typeof Install>;
export type Setup = v.InferOutput<typeof Setup>;

export const hasEverChosen = (): boolean => statOf(ourPath('installs')) !== undefined;

export const installsFile = (): StoredFile<Setup> =>
  new StoredFile<Setup>(ourPath('installs'), {
    schema: Setup,
    fresh: { version: 1, installs: [] },
    isForPeople: true,
    readMistyped: parseUnlessCutShort,
  });

export const readSetup = (): Setup => installsFile().read();

export const readInstalls = (): Install[] => readSetup().installs;

/**
 * What is on now. Replies are on only while the mod is, though their choice stays stored. A first install includes
 * the mod. Someone whose choices were lost may have refused it, and is asked again.
 */
export function readChoices(): InstallChoices {
  const { mod, answers = false, replies = false, codex, installs } = readSetup();
  const isFirstInstall = installs.length === 0 && installsFile().damagedCopies().length === 0;
  return {
    mod: mod ?? (isFirstInstall ? true : undefined),
    answers,
    replies: replies && mod === true,
    codex,
  };
}

/** Two installers at once would each forget the other's account. */
export const withSetupLock = <T>(work: () => T): Promise<T> => installsFile().withLock(work);

/** Only within `withSetupLock`. */
export function updateSetup(changes: Partial<Setup>): void {
  installsFile().updateInLock((setup) => ({ ...setup, ...changes }));
}

export const isOwnChoice = (choice: string): boolean => readSetup().ownChoices?.includes(choice) === true;

/** Records who set these switches last. A laptop leaves alone those that this machine's own user set. */
export async function recordChooser(choices: readonly string[], chooser: 'user' | 'laptop'): Promise<void> {
  const isByUser = chooser === 'user';
  if (!hasEverChosen() || choices.every((choice) => isOwnChoice(choice) === isByUser)) return;
  await withSetupLock(() => {
    const others = (readSetup().ownChoices ?? []).filter((choice) => !choices.includes(choice));
    updateSetup({ ownChoices: isByUser ? [...others, ...choices] : others });
  });
}

/** The accounts that have the hooks. One whose folder was deleted is no account any more. */
export const recordedConfigDirs = (): string[] =>
  readInstalls()
    .map(({ configDir }) => configDir)
    .filter((configDir) => statOf(configDir));

/** Where the hooks should be: where they are, or else where they last were, or else in the current account. */
export function installedConfigDirs(): string[] {
  const former = (readSetup().removed ?? []).filter((configDir) => statOf(configDir));
  return [recordedConfigDirs(), former].find(({ length }) => length > 0) ?? [currentConfigDir()];
}

/** The accounts that can still be made out in a damaged installs.json. */
export const forgottenConfigDirs = (): string[] =>
  installsFile()
    .damagedCopies()
    .flatMap((file) => readText(file)?.match(/(?<="configDir": ?)"(?:[^"\\]|\\.)*"/g) ?? [])
    .map((quoted) => String(parseJson(quoted)))
    .filter((configDir) => statOf(configDir));

/** Where the hooks may be. */
export const possibleConfigDirs = (): string[] => [...new Set([...recordedConfigDirs(), currentConfigDir()])];
