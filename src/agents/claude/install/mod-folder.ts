// The mod's folder in an account: skills/ccperch, which Claude Code loads with no change to the settings.
import fs from 'node:fs';
import path from 'node:path';
import { author, license, version } from '../../../../package.json';
import { ourFolder } from '../../../system/paths';
import { errorMessage, listFolder, readText, replaceFile, statOf } from '../../../system/files';
import { readChoices, readSetup, updateSetup } from '../../../settings/accounts';
import { fromHome } from '../../../settings/entries';
import type { Bundle } from './launcher';
import { removeIfEmpty } from '../../../settings/leftovers';
import { realFileOf } from '../../../settings/settings-file';

const SIGNATURE = 'Written by ccperch';
const MANIFEST = '.claude-plugin/plugin.json';
const HOOK_LIST = 'hooks/hooks.json';
const CODE = 'hooks/register.js';
const README = 'README.md';

const ABOUT = `# ccperch's mod

It tells the ccperch menu-bar app about each session's usage limits, cost, context, prompt cache and
terminal focus, and why a dialog asks, through small files in ccperch's folder. If you have switched
replies on, it also sends the messages that you type there. It uses neither your credentials nor the
network. To remove it, run \`ccperch install --no-mod\`.
`;

/** What happened to the mod, or would have. */
export interface ModChange {
  folder: string;
  action: 'added' | 'updated' | 'removed' | 'none';
  problem?: string;
}

export const modFolderOf = (configDir: string): string => path.join(configDir, 'skills', 'ccperch');

/** The same on every machine that shares the folder. The manifest comes last, as it makes the folder a plugin. */
function filesOf({ hookFile }: Bundle): [string, string][] {
  const code = fs.readFileSync(path.join(path.dirname(hookFile), 'mod.js'), 'utf8');
  const description = `Tells the ccperch menu-bar app about usage limits, cost and focus. ${SIGNATURE}.`;
  const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
  const heading = `// ${SIGNATURE}, which replaces this file when it is upgraded.`;
  const settings = [
    `const CCPERCH_FOLDER = ${JSON.stringify(fromHome(ourFolder()))};`,
    `const CCPERCH_REPLIES = ${readChoices().replies === true};`,
  ];
  return [
    [CODE, [heading, ...settings, code].join('\n')],
    // Without the empty `hooks`, releases that know no mods log an error.
    [HOOK_LIST, json({ hooks: {}, modules: ['./register.js'] })],
    [README, ABOUT],
    [MANIFEST, json({ name: 'ccperch', version, description, author: { name: author }, license })],
  ];
}

/** The files of a write that was cut short. */
const draftsIn = (folder: string): string[] =>
  [CODE, MANIFEST, README]
    .map((name) => path.dirname(path.join(folder, name)))
    .flatMap((subfolder) => listFolder(subfolder).map((name) => path.join(subfolder, name)))
    .filter((file) => /\/(register\.js|hooks\.json|plugin\.json|README\.md)\.\d+\.tmp$/.test(file));

/** Only our own subfolders, and those empty, as when placing or removing the mod was cut short. */
const isHollow = (folder: string): boolean =>
  fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === true &&
  listFolder(folder).every(
    (name) =>
      [CODE, MANIFEST].some((file) => path.dirname(file) === name) &&
      listFolder(path.join(folder, name)).length === 0,
  );

export function modStateIn(configDir: string): 'ours' | 'foreign' | 'absent' {
  const folder = modFolderOf(configDir);
  const isSigned = [CODE, MANIFEST].some((name) => readText(path.join(folder, name))?.includes(SIGNATURE));
  if (isSigned || draftsIn(folder).length > 0 || isHollow(folder)) return 'ours';
  return listFolder(path.dirname(folder)).includes(path.basename(folder)) ? 'foreign' : 'absent';
}

/** Only files that differ are written, because running sessions reload the mod at each change. */
export function placeMod(configDir: string, bundle: Bundle, dryRun: boolean): ModChange {
  return changing(configDir, (folder) => {
    const state = modStateIn(configDir);
    if (state === 'foreign') throw new Error("it is not ccperch's, and was left alone");
    const due = filesOf(bundle).filter(([name, text]) => readText(path.join(folder, name)) !== text);
    if (due.length === 0) return 'none';
    if (!dryRun) {
      const skills = path.dirname(folder);
      if (!statOf(skills))
        updateSetup({ madeFolders: [...new Set([...(readSetup().madeFolders ?? []), skills])] });
      for (const [name, text] of due) replaceFile(path.join(folder, name), text, 0o644);
    }
    return state === 'ours' ? 'updated' : 'added';
  });
}

/** `keepers` are the accounts that still want it, and may share this one's `skills` folder. */
export function removeMod(configDir: string, keepers: readonly string[], dryRun: boolean): ModChange {
  return changing(configDir, (folder) => {
    const isShared = keepers.some((keeper) => realFileOf(modFolderOf(keeper)) === realFileOf(folder));
    const state = modStateIn(configDir);
    if (isShared || state === 'foreign') return 'none';
    const skills = path.dirname(folder);
    const { madeFolders = [] } = readSetup();
    const action = state === 'ours' ? 'removed' : 'none';
    if (dryRun || (state === 'absent' && !madeFolders.includes(skills))) return action;

    const files = [HOOK_LIST, README, MANIFEST, CODE].map((name) => path.join(folder, name));
    for (const file of [...draftsIn(folder), ...files]) fs.rmSync(file, { force: true });
    for (const emptied of [...files.map((file) => path.dirname(file)), folder]) removeIfEmpty(emptied);

    if (madeFolders.includes(skills)) removeIfEmpty(skills);
    updateSetup({ madeFolders: madeFolders.filter((made) => made !== skills) });
    return action;
  });
}

/** Everything else works without the mod, so its failure stops nothing. */
function changing(configDir: string, work: (folder: string) => ModChange['action']): ModChange {
  const folder = modFolderOf(configDir);
  try {
    return { folder, action: work(folder) };
  } catch (error) {
    return { folder, action: 'none', problem: `${folder}: ${errorMessage(error)}` };
  }
}
