// What an agent tells the installer. The installer does the rest in the same way for every agent. An account is one of
// the agent's config folders, such as ~/.claude.
import type { Choices, Switch } from '../model/setup';
import type { AccountStore } from './accounts';
import type { Hook, Hooks } from './entries';

export interface Installable {
  id: string;
  name: string;
  switches: readonly Switch[];

  /** The name of the JSON file, in each account's folder, that takes our hook entries. */
  hooksFileName: string;
  /** The folder of the account that the agent would use if it were started from this process. */
  currentAccount: () => string;
  /** Where ccperch records which of the agent's accounts have our hooks. */
  accounts: AccountStore;

  /** The entries that the hooks file should have. */
  hooks: (choices: Choices) => Hooks;
  /** Other ways in which a release of ccperch has written the entry for an event. An upgrade may replace these. */
  otherHookForms?: (event: string) => Hook[];

  /** Writes the files in ccperch's folder that the entries run. */
  placeFiles: (choices: Choices) => void;
  /** Deletes the files that these choices have no use for. It must only delete, so that it works on a full disk. */
  deleteUnusedFiles: (choices: Choices, hasHooks: boolean) => void;

  /** Says why the agent's release on this machine must not get our hooks, if that is so. */
  whyNotInstallable?: (accounts: readonly string[]) => Promise<string | undefined>;
  /** Adds, updates or removes what the agent keeps in an account besides the entries. Never throws. */
  changeAddOn?: (context: AddOnContext) => AddOnChange | undefined;
  /** Sentences to tell the user after the hooks file has been edited. */
  notesOnEdit?: (edit: { action: Action; account: string; before: string | null }) => string[];
}

/**
 * What is done to one account.
 * - `install`: the user asked, so missing and altered entries are put right.
 * - `upgrade`: nobody asked, so entries that the user has removed or altered stay that way.
 * - `remove`: our entries are taken out.
 */
export type Action = 'install' | 'upgrade' | 'remove';

export interface AddOnContext {
  action: Action;
  account: string;
  /** The agent's accounts that will have our hooks afterwards. */
  remainingAccounts: readonly string[];
  /** All choices, as they will be afterwards. */
  choices: Choices;
  /** The choices that the user is making right now. */
  changedChoices: Choices;
  dryRun: boolean;
}

/** What happened to an add-on, or would have in a dry run. */
export interface AddOnChange {
  /** What the add-on is called, which is also the name of its switch. */
  name: string;
  /** Completes the sentence "It …". */
  purpose: string;
  folder: string;
  outcome: 'added' | 'updated' | 'removed' | 'unchanged';
  problem?: string;
}
