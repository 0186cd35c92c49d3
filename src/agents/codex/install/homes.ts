// Codex's own folders, which it calls homes. Each home is one account.
import { homedir } from 'node:os';
import path from 'node:path';
import { accountsInSubfolder } from '../../../settings/accounts';
import { readInstalls } from '../../../settings/installs-file';
import { statOf } from '../../../system/files';
import { CODEX_FOLDER } from '../folder';

export { HOMES_FILE } from '../../../settings/accounts';

export const HOOKS_FILE = 'hooks.json';

export const HOMES = accountsInSubfolder(CODEX_FOLDER);

export const defaultHome = (): string => path.join(homedir(), '.codex');

export const currentHome = (): string => path.resolve(process.env.CODEX_HOME || defaultHome());

export const hooksFileOf = (home: string): string => path.join(home, HOOKS_FILE);

/** The homes whose sessions are listed. There are none while Codex is off, even if our entries could not be removed. */
export const codexHomes = (): string[] =>
  readInstalls().codex === false ? [] : HOMES.read().flatMap(({ folder, isOn }) => (isOn ? [folder] : []));

/** Codex makes its home when it first runs. */
export const isCodexFound = (): boolean =>
  [currentHome(), ...HOMES.read().map(({ folder }) => folder)].some((home) => statOf(home)?.isDirectory());
