// Adds our entries to the text of a hooks file, and removes them again. Null stands for a file that doesn't exist.
import { isDeepStrictEqual } from 'node:util';
import { isOurHook, isWrittenAs, parseSettings, readOurEntries, type Hooks, type OurEntry } from './entries';
import { appended, nodeAt, removed, replaced, textOf, withProperty, type JsonPath } from './json-text';

/**
 * The containers that existed but were empty before we added to them, each with its original text. A key is `file`, or
 * a path such as `/hooks/Stop`. A removal restores these, and deletes every other container that it leaves empty.
 */
export type EmptyContainers = Record<string, string | null>;

/** Tells whether an entry is as some release of ccperch wrote it. */
type IsUnaltered = (entry: OurEntry) => boolean;

const pathName = (path: JsonPath): string => `/${path.join('/')}`;

export function findEmptyContainers(text: string | null, events: readonly string[]): EmptyContainers {
  if (!text?.trim()) return { file: text };
  const paths = [[], ['hooks'], ...events.map((event) => ['hooks', event])];
  return Object.fromEntries(
    paths.flatMap((path) => {
      const node = nodeAt(text, path);
      return node?.children?.length === 0 ? [[pathName(path), textOf(text, node)]] : [];
    }),
  );
}

/** Makes `hooks` our only entries. An entry that is there already keeps its place, and new ones go last. */
export function withOurEntries(
  original: string | null,
  hooks: Hooks,
  empties: EmptyContainers,
  isUnaltered: IsUnaltered,
): string {
  const isKept = (entry: OurEntry, index: number, all: OurEntry[]): boolean =>
    entry.event in hooks &&
    index === all.findIndex((other) => other.event === entry.event && isUnaltered(other));
  const pruned = withoutOurEntries(original, empties, (...place) => !isKept(...place));
  const kept = readOurEntries(pruned);
  const missing = Object.entries(hooks).filter(([event]) => !kept.some((entry) => entry.event === event));
  return withEntriesUpdated(withEntriesAdded(pruned, Object.fromEntries(missing)), hooks, isUnaltered);
}

/** Rewrites each unaltered entry to its form in `hooks`. The reverse change gives back the same bytes. */
export function withEntriesUpdated(original: string, hooks: Hooks, isUnaltered: IsUnaltered): string {
  const update = (text: string, entry: OurEntry): string => {
    const form = hooks[entry.event];
    if (!form || !isUnaltered(entry) || isWrittenAs(entry, form)) return text;
    const updated = withProperty(text, entry.path, 'command', ['command', form.command]);
    if (!entry.hook.async === !form.async) return updated;
    if (form.async) return withProperty(updated, entry.path, 'timeout', ['async', true]);
    return withProperty(updated, entry.path, 'async', ['timeout', form.timeout]);
  };
  return verifyEdit(original, readOurEntries(original).reduce(update, original));
}

function withEntriesAdded(original: string | null, added: Hooks): string {
  const events = Object.keys(added);
  const groupFor = (event: string): unknown => ({ hooks: [added[event]] });
  const hooks = Object.fromEntries(events.map((event) => [event, [groupFor(event)]]));
  const root = original?.trim() ? nodeAt(original, []) : undefined;
  if (!original || !root?.children?.length) {
    const fresh = JSON.stringify({ hooks }, null, 2);
    return original && root ? replaced(original, root, fresh) : `${fresh}\n`;
  }
  if (!nodeAt(original, ['hooks'])) return verifyEdit(original, appended(original, root, hooks, 'hooks'));

  const add = (text: string, event: string): string => {
    const groups = nodeAt(text, ['hooks', event]);
    if (groups) return appended(text, groups, groupFor(event));
    return appended(text, nodeAt(text, ['hooks']) ?? root, hooks[event], event);
  };
  return verifyEdit(original, events.reduce(add, original));
}

export function withoutOurEntries(
  original: string | null,
  empties: EmptyContainers,
  shouldRemove: (entry: OurEntry, index: number, all: OurEntry[]) => boolean = () => true,
): string | null {
  const entries = readOurEntries(original).filter(shouldRemove);
  if (!original || entries.length === 0) return original;
  // The last entry is removed first, so that the paths of the earlier ones stay valid.
  const text = entries.reduceRight((text, { path }) => prune(text, path, empties), original);
  verifyEdit(original, text);
  return empties.file !== undefined && nodeAt(text, [])?.children?.length === 0 ? empties.file : text;
}

/** Removes what is at the path, and each container that this leaves empty and that wasn't the user's. */
function prune(text: string, path: JsonPath, empties: EmptyContainers): string {
  const node = nodeAt(text, path);
  const shorter = node ? removed(text, node) : text;
  const parentPath = path.slice(0, -1);
  const parent = nodeAt(shorter, parentPath);
  if (!parent || parent.children?.length) return shorter;

  const asItWas = empties[pathName(parentPath)];
  if (asItWas) return replaced(shorter, parent, asItWas);
  // A group whose list of hooks is empty is removed as a whole, even if it has a matcher.
  const isHookList = parentPath.length === 4;
  return parentPath.length === 0 ? shorter : prune(shorter, path.slice(0, isHookList ? -2 : -1), empties);
}

/** Returns `after`, but throws unless the settings mean the same as before, apart from our entries. */
function verifyEdit(before: string, after: string): string {
  if (isDeepStrictEqual(usersSettings(before), usersSettings(after))) return after;
  throw new Error('editing it would change other settings, perhaps because a key appears twice');
}

function usersSettings(text: string): unknown {
  const { hooks = {}, ...rest } = parseSettings(text);
  const theirHooks = Object.entries(hooks).flatMap(([event, groups]) =>
    groups.flatMap(({ hooks, ...group }) =>
      hooks.filter((hook) => !isOurHook(hook)).map((hook) => [event, group, hook]),
    ),
  );
  return [rest, theirHooks];
}
