// An account is one of an agent's own folders, such as ~/.claude. ccperch records those that have our hooks, and
// remembers them after an uninstall, because an app opened from Finder can't see the variable that names them.
import path from 'node:path';
import * as v from 'valibot';
import { statOf } from '../system/files';
import { parseUnlessCutShort } from '../system/json-mistakes';
import type { OurSubfolder } from '../system/our-folder';
import { listOf, StoredFile } from '../system/stored-file';
import type { EmptyContainers } from './edit';
import { installsFile, readInstalls, StoredEmptyContainers, updateInstalls } from './installs-file';
import { realPath } from './settings-file';

export interface Account {
  folder: string;
  /** Whether the account has our hooks now. */
  isOn: boolean;
  empties: EmptyContainers;
}

export interface AccountStore {
  file: () => Pick<StoredFile<object>, 'path' | 'inspect'>;
  read: () => Account[];
  /** Call this only within `withInstallLock`. */
  write: (accounts: Account[]) => void;
}

/**
 * The account store of Claude Code, which is always on. Other agents have to be switched on, and have their own file.
 */
export const ACCOUNTS_IN_INSTALLS_FILE: AccountStore = {
  file: installsFile,
  read() {
    const { installs, removed = [] } = readInstalls();
    return [
      ...installs.map(({ configDir, empties }) => ({ folder: configDir, isOn: true, empties })),
      ...removed.map((folder) => ({ folder, isOn: false, empties: {} })),
    ];
  },
  write: (accounts) =>
    updateInstalls({
      installs: accounts.flatMap(({ folder, isOn, empties }) => (isOn ? { configDir: folder, empties } : [])),
      removed: accounts.flatMap(({ folder, isOn }) => (isOn ? [] : folder)).sort(),
    }),
};

export const HOMES_FILE = 'homes.json';

const Homes = v.object({
  version: v.literal(1),
  homes: listOf(v.looseObject({ folder: v.string(), isOn: v.boolean(), empties: StoredEmptyContainers })),
});

/** The store of an optional agent: homes.json, in that agent's subfolder of ccperch's folder. */
export function accountsInSubfolder(subfolder: OurSubfolder): AccountStore {
  const file = (): StoredFile<{ version: 1; homes: Account[] }> =>
    new StoredFile(subfolder.file(HOMES_FILE), {
      schema: Homes,
      fresh: { version: 1, homes: [] },
      isForPeople: true,
      readMistyped: parseUnlessCutShort,
    });
  return {
    file,
    read: () => file().read().homes,
    write: (homes) => void file().updateInLock(() => ({ version: 1, homes })),
  };
}

/** The part of `Installable` that says where an agent's accounts are. */
interface HasAccounts {
  hooksFileName: string;
  currentAccount: () => string;
  accounts: AccountStore;
}

export const hooksFile = (agent: HasAccounts, account: string): string =>
  path.join(account, agent.hooksFileName);

/** The accounts that have our hooks, apart from any whose folder has been deleted. */
export const installedAccounts = ({ accounts }: HasAccounts): string[] =>
  accounts.read().flatMap(({ folder, isOn }) => (isOn && statOf(folder) ? folder : []));

/** Where the hooks should be: where they are now, or else where they were last, or else in the current account. */
export function usualAccounts(agent: HasAccounts): string[] {
  const remembered = agent.accounts.read().flatMap(({ folder }) => (statOf(folder) ? folder : []));
  return [installedAccounts(agent), remembered].find(({ length }) => length > 0) ?? [agent.currentAccount()];
}

/**
 * The accounts that have our hooks in the same file as `account`, which links make possible. The result may include
 * `account` itself.
 */
export function accountsSharingHooks(agent: HasAccounts, account: string): Account[] {
  const file = realPath(hooksFile(agent, account));
  return agent.accounts
    .read()
    .filter(({ folder, isOn }) => isOn && realPath(hooksFile(agent, folder)) === file);
}
