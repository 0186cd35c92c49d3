// Our entries into and out of Codex's hooks.json. Only within `withSetupLock`.
import { listFolder, statOf } from '../../../system/files';
import { applyEdit, previewEdit, type Change } from '../../../settings/apply-plan';
import { emptyOriginalsOf, withEntriesAdded, withoutOurEntries } from '../../../settings/edit';
import { isWrittenAs, type OurEntry } from '../../../settings/entries';
import { ourEntries, parseSettings } from '../../../settings/parse';
import { codexHomes, currentHome, HOMES_FILE, hooksFileOf, readHomes, recordHome, type Home } from './homes';
import { codexHooks, placeScript } from './hook';
import { isTrusted, TRUST_THEM } from './trust';
import { CODEX_FOLDER } from '../folder';

export interface CodexChange extends Change {
  configDir: string;
  /** Sentences to tell once it is done. */
  notes: string[];
}

/** The ones that have the hooks or had them last, and the one that CODEX_HOME names. Failing those, the usual one. */
function homesToInstall(): string[] {
  const remembered = readHomes().map(({ folder }) => folder);
  if (process.env.CODEX_HOME) return [...new Set([currentHome(), ...codexHomes()])];
  const existing = (folders: string[]): string[] => folders.filter((folder) => statOf(folder));
  return [existing(codexHomes()), existing(remembered)].find(({ length }) => length > 0) ?? [currentHome()];
}

const emptiesOf = (folder: string): Home['empties'] =>
  readHomes().find((home) => home.isOn && home.folder === folder)?.empties ?? {};

/** Unasked, as at a launch, it renews only our script, and entries that the user removed stay removed. */
export function installCodex({ isAsked, dryRun }: { isAsked: boolean; dryRun?: boolean }): CodexChange[] {
  if (!isAsked) {
    if (!dryRun && codexHomes().length > 0) placeScript();
    return [];
  }
  return homesToInstall().map((folder) => {
    let empties = emptiesOf(folder);
    function edit(before: string | null): string | null {
      empties = emptyOriginalsOf(withoutOurEntries(before, emptiesOf(folder)), Object.keys(codexHooks()));
      return withCodexHooks(before, empties);
    }
    // Entries must never name a script that isn't there, or sit in a place that we know nothing of.
    function prepare(): void {
      placeScript();
      recordHome({ folder, isOn: true, empties });
    }
    const file = hooksFileOf(folder);
    const change = dryRun ? previewEdit(file, edit) : applyEdit(file, edit, prepare);
    if (!dryRun && !change.problem && change.after === change.before) prepare();
    const isNew = !dryRun && !change.problem && change.after !== change.before;
    return {
      ...change,
      configDir: folder,
      notes: isNew && !isTrusted(folder, change.after) ? [TRUST_THEM] : [],
    };
  });
}

/** Codex trusts each hook by its place in a list, so what is there stays where it is, and what is missing goes last. */
function withCodexHooks(original: string | null, empties: Home['empties']): string | null {
  const hooks = codexHooks();
  const isAltered = (entry: OurEntry): boolean => {
    const form = hooks[entry.event];
    return !form || !isWrittenAs(entry, form);
  };
  const kept = withoutOurEntries(original, empties, isAltered);
  const present = ourEntries(parseSettings(kept)).map(({ event }) => event);
  const missing = Object.entries(hooks).filter(([event]) => !present.includes(event));
  return missing.length > 0 ? withEntriesAdded(kept, Object.fromEntries(missing)) : kept;
}

const MOVED_UP =
  'Other hooks came after ours, and have moved up. Codex skips them until you trust them again, which it asks at its next start.';

export function uninstallCodex({ dryRun }: { dryRun?: boolean } = {}): CodexChange[] {
  const changes = codexHomes().map((folder) => {
    const empties = emptiesOf(folder);
    const edit = (before: string | null): string | null => withoutOurEntries(before, empties);
    const change = (dryRun ? previewEdit : applyEdit)(hooksFileOf(folder), edit);
    if (change.problem) return { ...change, configDir: folder, notes: [] };
    if (!dryRun) recordHome({ folder, isOn: false, empties: {} });
    return { ...change, configDir: folder, notes: hasHooksAfterOurs(change.before) ? [MOVED_UP] : [] };
  });
  // Entries that could not be removed do nothing without the script.
  const names = dryRun ? [] : listFolder(CODEX_FOLDER.path).filter((name) => !name.startsWith(HOMES_FILE));
  for (const name of names) CODEX_FOLDER.delete(CODEX_FOLDER.file(name));
  return changes;
}

function hasHooksAfterOurs(text: string | null): boolean {
  const settings = parseSettings(text);
  return ourEntries(settings).some(({ event, hook }) => {
    const ofEvent = settings.hooks?.[event]?.flatMap(({ hooks }) => hooks);
    return ofEvent?.at(-1) !== hook;
  });
}
