// Installs and removes the mod, which is ccperch's plugin inside Claude Code. It goes into skills/ccperch in an account
// (a Claude Code config folder), from where Claude Code loads it with no change to the settings.
import fs from 'node:fs';
import path from 'node:path';
import { author, license, version } from '../../../../package.json';
import { ourFolder } from '../../../system/paths';
import { errorMessage, listFolder, readText, replaceFile, statOf } from '../../../system/files';
import { withHomeVariable } from '../../../settings/entries';
import type { AddOnChange, AddOnContext } from '../../../settings/installable';
import { readInstalls, updateInstalls } from '../../../settings/installs-file';
import { realPath, removeIfEmpty } from '../../../settings/settings-file';
import { BUNDLE } from './bundle';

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

export const modFolder = (configDir: string): string => path.join(configDir, 'skills', 'ccperch');

/** Each file's name and text, which are the same on every machine. The manifest is last, as it makes the folder a plugin. */
function modFiles(takesReplies: boolean): [string, string][] {
  const code = fs.readFileSync(path.join(path.dirname(BUNDLE.hookFile), 'mod.js'), 'utf8');
  const description = `Tells the ccperch menu-bar app about usage limits, cost and focus. ${SIGNATURE}.`;
  const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
  const heading = `// ${SIGNATURE}, which replaces this file when it is upgraded.`;
  const settings = [
    `const CCPERCH_FOLDER = ${JSON.stringify(withHomeVariable(ourFolder()))};`,
    `const CCPERCH_REPLIES = ${takesReplies};`,
  ];
  return [
    [CODE, [heading, ...settings, code].join('\n')],
    // Without the empty `hooks`, releases that know no mods log an error.
    [HOOK_LIST, json({ hooks: {}, modules: ['./register.js'] })],
    [README, ABOUT],
    [MANIFEST, json({ name: 'ccperch', version, description, author: { name: author }, license })],
  ];
}

/** The temporary files that an interrupted write has left. */
const findDrafts = (folder: string): string[] =>
  [CODE, MANIFEST, README]
    .map((name) => path.dirname(path.join(folder, name)))
    .flatMap((subfolder) => listFolder(subfolder).map((name) => path.join(subfolder, name)))
    .filter((file) => /\/(register\.js|hooks\.json|plugin\.json|README\.md)\.\d+\.tmp$/.test(file));

/** Whether the folder holds nothing but our empty subfolders, as it does after an interrupted install or removal. */
const isEmptyShell = (folder: string): boolean =>
  fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === true &&
  listFolder(folder).every(
    (name) =>
      [CODE, MANIFEST].some((file) => path.dirname(file) === name) &&
      listFolder(path.join(folder, name)).length === 0,
  );

export function modState(configDir: string): 'ours' | 'foreign' | 'absent' {
  const folder = modFolder(configDir);
  const isSigned = [CODE, MANIFEST].some((name) => readText(path.join(folder, name))?.includes(SIGNATURE));
  if (isSigned || findDrafts(folder).length > 0 || isEmptyShell(folder)) return 'ours';
  return listFolder(path.dirname(folder)).includes(path.basename(folder)) ? 'foreign' : 'absent';
}

/** Everything else works without the mod, so a failure here is reported and stops nothing. */
export function changeMod(context: AddOnContext): AddOnChange {
  const folder = modFolder(context.account);
  const mod = { name: 'mod', purpose: 'reports the usage limits and cost of new sessions', folder };
  try {
    return { ...mod, outcome: makeChange(context) };
  } catch (error) {
    return { ...mod, outcome: 'unchanged', problem: `${folder}: ${errorMessage(error)}` };
  }
}

function makeChange(context: AddOnContext): AddOnChange['outcome'] {
  const { action, account, remainingAccounts, choices, changedChoices, dryRun } = context;
  if (choices.mod === false) return removeMod(account, dryRun);
  if (action === 'remove') {
    // Accounts can share one `skills` folder through links, so the mod stays while another account still uses it.
    const folder = realPath(modFolder(account));
    const isStillWanted = remainingAccounts.some((other) => realPath(modFolder(other)) === folder);
    return isStillWanted ? 'unchanged' : removeMod(account, dryRun);
  }
  // A mod that the user deleted by hand comes back only when they ask for it.
  const isAsked = changedChoices.mod || changedChoices.replies || (choices.mod && action === 'install');
  return isAsked || modState(account) === 'ours' ? placeMod(context) : 'unchanged';
}

/** Only files that differ are written, because running sessions reload the mod at each change. */
function placeMod({ account, choices, dryRun }: AddOnContext): AddOnChange['outcome'] {
  const [folder, state] = [modFolder(account), modState(account)];
  if (state === 'foreign') throw new Error("it is not ccperch's, and was left alone");
  const outdated = modFiles(choices.replies === true).filter(
    ([name, text]) => readText(path.join(folder, name)) !== text,
  );
  if (outdated.length === 0) return 'unchanged';
  if (!dryRun) {
    const skills = path.dirname(folder);
    const { madeFolders = [] } = readInstalls();
    if (!statOf(skills)) updateInstalls({ madeFolders: [...new Set([...madeFolders, skills])] });
    for (const [name, text] of outdated) replaceFile(path.join(folder, name), text, 0o644);
  }
  return state === 'ours' ? 'updated' : 'added';
}

function removeMod(account: string, dryRun: boolean): AddOnChange['outcome'] {
  const [folder, state] = [modFolder(account), modState(account)];
  const outcome = state === 'ours' ? 'removed' : 'unchanged';
  if (dryRun || state === 'foreign') return outcome;

  const files = [HOOK_LIST, README, MANIFEST, CODE].map((name) => path.join(folder, name));
  for (const file of [...findDrafts(folder), ...files]) fs.rmSync(file, { force: true });
  for (const emptied of [...files.map((file) => path.dirname(file)), folder]) removeIfEmpty(emptied);

  const skills = path.dirname(folder);
  const { madeFolders = [] } = readInstalls();
  if (madeFolders.includes(skills)) {
    removeIfEmpty(skills);
    updateInstalls({ madeFolders: madeFolders.filter((made) => made !== skills) });
  }
  return outcome;
}
