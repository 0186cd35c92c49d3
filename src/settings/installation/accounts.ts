// installs.json: which of Claude Code's folders, one for each account, have our hooks, and what the user chose.
// Even empty, this file says that the user has made their choice.
import * as v from 'valibot';
import { currentConfigDir } from '../../claude/config-dir';
import type { InstallChoices } from '../../model/view';
import { ourPath } from '../../protocol/paths';
import { readJson, replaceFile, statOf } from '../../system/files';
import { lenient, maybeFlag, parseOrSkip } from '../../system/lenient';
import { withLock } from '../../system/lock';

const texts = lenient(v.array(v.string()));

/** A release of Claude Code, and when it was seen. */
const Sighting = v.object({ version: v.string(), at: v.number() });

const Install = v.looseObject({
  configDir: v.string(),
  empties: v.fallback(v.record(v.string(), v.nullable(v.string())), {}),
  /** The events that we registered. One that is gone from the settings was removed by the user. */
  events: texts,
  /** The oldest release that an editor or another app brought along. */
  editor: lenient(Sighting),
});

const Setup = v.looseObject({
  version: v.literal(1),
  installs: v.pipe(
    v.array(v.unknown()),
    v.transform((items) => items.flatMap((item) => parseOrSkip(Install, item) ?? [])),
  ),
  /** The accounts that had the hooks when they were removed from all. */
  removed: texts,
  mod: maybeFlag,
  answers: maybeFlag,
  /** What `claude --version` last said. */
  claude: lenient(Sighting),
  /** The `skills` folders that we made for the mod. */
  madeFolders: texts,
  /** Set by a remote copy after its own install. Any other install takes it over. */
  isByRemote: maybeFlag,
});

export type Sighting = v.InferOutput<typeof Sighting>;
export type Install = v.InferOutput<typeof Install>;
export type Setup = v.InferOutput<typeof Setup>;

export const hasEverChosen = (): boolean => statOf(ourPath('installs')) !== undefined;

export const readSetup = (): Setup =>
  parseOrSkip(Setup, readJson(ourPath('installs'))) ?? { version: 1, installs: [] };

export const readInstalls = (): Install[] => readSetup().installs;

/** A first install includes the mod. */
export function readChoices(): InstallChoices {
  const { mod, answers = false, installs } = readSetup();
  return { mod: mod ?? (installs.length === 0 ? true : undefined), answers };
}

/** Two installers at once would each forget the other's account. */
export const withSetupLock = <T>(work: () => T): Promise<T> => withLock(ourPath('installs'), work);

/** Only within `withSetupLock`. */
export function updateSetup(changes: Partial<Setup>): void {
  replaceFile(ourPath('installs'), `${JSON.stringify({ ...readSetup(), ...changes }, null, 2)}\n`);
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

/** Where the hooks may be. */
export const possibleConfigDirs = (): string[] => [...new Set([...recordedConfigDirs(), currentConfigDir()])];
