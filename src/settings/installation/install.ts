import fs from 'node:fs';
import { currentConfigDir } from '../../claude/config-dir';
import { oldestOf, registeredVersions } from '../../claude/version';
import { OUR_FILES, ourFolder, ourPath } from '../../protocol/paths';
import { errorMessage, listFolder, statOf } from '../../system/files';
import { readInstalls, writeInstalls, type Install } from './accounts';
import { emptyOriginalsOf, hasExactly, withOurEntries, withoutOurEntries, type EmptyOriginals } from './edit';
import { hookCommand } from './entries';
import { ASSUMED_VERSION, eventsKnownTo } from './events';
import { placeHook, type Bundle } from './launcher';
import { parseSettings } from './parse';
import {
  assertWritable,
  readSettingsText,
  realFileOf,
  settingsFileOf,
  writeSettingsText,
} from './settings-file';

/** What happened to a settings file, or would have. Null stands for no file. */
export interface Change {
  file: string;
  before: string | null;
  after: string | null;
}

/** `onPath` is the version of the `claude` command, if there is one. */
export function install(configDir: string, bundle: Bundle, onPath?: string, dryRun = false): Change {
  const file = settingsFileOf(configDir);
  return naming(file, () => {
    const sharers = installsSharing(file);
    const configDirs = [...new Set([...sharers.map((sharer) => sharer.configDir), configDir])];
    // A process that can't be seen counts too: it may be in a container that shares these settings.
    const events = eventsKnownTo(
      oldestOf([onPath, ...configDirs.flatMap(registeredVersions)]) ?? ASSUMED_VERSION,
    );

    const before = readSettingsText(file);
    const theirs = withoutOurEntries(before, emptyOriginalsIn(sharers));
    const isDone = hasExactly(parseSettings(before), events, hookCommand());
    const after = isDone ? before : withOurEntries(theirs, events, hookCommand());
    if (!isDone) assertWritable(file);
    if (dryRun) return { file, before, after };

    // In this order, so that the entries never name a hook, or sit in a place, that we know nothing of.
    placeHook(bundle);
    const empties = emptyOriginalsOf(theirs, events);
    writeInstalls([
      ...installsExcept(configDirs),
      ...configDirs.map((configDir) => ({ configDir, empties })),
    ]);
    if (!isDone) writeSettingsText(file, before, after);
    return { file, before, after };
  });
}

export function uninstall(configDir: string, dryRun = false): Change {
  const file = settingsFileOf(configDir);
  return naming(file, () => {
    const sharers = installsSharing(file);
    const before = readSettingsText(file);
    const after = withoutOurEntries(before, emptyOriginalsIn(sharers));
    if (after !== before) assertWritable(file);
    if (dryRun) return { file, before, after };

    if (after !== before) writeSettingsText(file, before, after);
    writeInstalls(installsExcept(sharers.map((sharer) => sharer.configDir)));
    return { file, before, after };
  });
}

/** Where the hooks should be. */
export function installedConfigDirs(): string[] {
  const recorded = readInstalls().map(({ configDir }) => configDir);
  return recorded.length > 0 ? recorded : [currentConfigDir()];
}

/** Where the hooks may be. */
export const possibleConfigDirs = (): string[] => [
  ...new Set([...installedConfigDirs(), currentConfigDir()]),
];

/** Brings an installed hook up to this release. It never touches the settings. */
export function refreshHook(bundle: Bundle): void {
  if (readInstalls().length > 0) placeHook(bundle);
}

/** Removes only what is ours by name, because CCPERCH_HOME can point at any folder. */
export function purge(): void {
  for (const name of Object.keys(OUR_FILES) as (keyof typeof OUR_FILES)[]) {
    fs.rmSync(ourPath(name), { recursive: true, force: true, maxRetries: 3 });
  }
  if (statOf(ourFolder()) && listFolder(ourFolder()).length === 0)
    fs.rmSync(ourFolder(), { recursive: true });
}

const installsSharing = (file: string): Install[] =>
  readInstalls().filter(({ configDir }) => realFileOf(settingsFileOf(configDir)) === realFileOf(file));

const installsExcept = (configDirs: readonly string[]): Install[] =>
  readInstalls().filter(({ configDir }) => !configDirs.includes(configDir));

const emptyOriginalsIn = (sharers: readonly Install[]): EmptyOriginals => sharers[0]?.empties ?? {};

function naming<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new Error(`${file}: ${errorMessage(error)}`, { cause: error });
  }
}
