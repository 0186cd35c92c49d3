// Our entries into and out of the text of a settings file. Null stands for a file that doesn't exist.
import { isDeepStrictEqual } from 'node:util';
import { isOurs, isUnaltered, isWrittenAs, type Hooks, type OurEntry } from './entries';
import { appended, nodeAt, removed, replaced, textOf, withProperty, type JsonPath } from './json-text';
import { ourEntries, parseSettings } from './parse';

/**
 * What was there but empty before we filled it, as it was written: `file`, or a path such as `/hooks/Stop`.
 * Everything else that our leaving empties is removed.
 */
export type EmptyOriginals = Record<string, string | null>;

const nameOf = (path: JsonPath): string => `/${path.join('/')}`;

export function emptyOriginalsOf(text: string | null, events: readonly string[]): EmptyOriginals {
  if (!text?.trim()) return { file: text };
  const paths = [[], ['hooks'], ...events.map((event) => ['hooks', event])];
  return Object.fromEntries(
    paths.flatMap((path) => {
      const node = nodeAt(text, path);
      return node?.children?.length === 0 ? [[nameOf(path), textOf(text, node)]] : [];
    }),
  );
}

/** Makes our entries these and no others. One that is there already keeps its place. */
export function withOurEntries(original: string | null, hooks: Hooks, empties: EmptyOriginals = {}): string {
  const isKept = (entry: OurEntry, index: number, all: OurEntry[]): boolean =>
    entry.event in hooks &&
    index === all.findIndex((other) => other.event === entry.event && isUnaltered(other));
  const pruned = withoutOurEntries(original, empties, (...place) => !isKept(...place));
  const kept = ourEntries(parseSettings(pruned));
  const missing = Object.entries(hooks).filter(([event]) => !kept.some((entry) => entry.event === event));
  return withEntriesUpdated(withEntriesAdded(pruned, Object.fromEntries(missing)), hooks);
}

/** Changes each of our entries from one of our forms to another, in a way that the reverse change undoes. */
export function withEntriesUpdated(original: string, hooks: Hooks): string {
  const update = (text: string, entry: OurEntry): string => {
    const form = hooks[entry.event];
    if (!form || !isUnaltered(entry) || isWrittenAs(entry, form)) return text;
    const updated = withProperty(text, entry.path, 'command', ['command', form.command]);
    if (!entry.hook.async === !form.async) return updated;
    if (form.async) return withProperty(updated, entry.path, 'timeout', ['async', true]);
    return withProperty(updated, entry.path, 'async', ['timeout', form.timeout]);
  };
  return checked(original, ourEntries(parseSettings(original)).reduce(update, original));
}

export function withEntriesAdded(original: string | null, added: Hooks): string {
  const events = Object.keys(added);
  const groupFor = (event: string): unknown => ({ hooks: [added[event]] });
  const hooks = Object.fromEntries(events.map((event) => [event, [groupFor(event)]]));
  const root = original?.trim() ? nodeAt(original, []) : undefined;
  if (!original || !root?.children?.length) {
    const fresh = JSON.stringify({ hooks }, null, 2);
    return original && root ? replaced(original, root, fresh) : `${fresh}\n`;
  }
  if (!nodeAt(original, ['hooks'])) return checked(original, appended(original, root, hooks, 'hooks'));

  const add = (text: string, event: string): string => {
    const groups = nodeAt(text, ['hooks', event]);
    if (groups) return appended(text, groups, groupFor(event));
    return appended(text, nodeAt(text, ['hooks']) ?? root, hooks[event], event);
  };
  return checked(original, events.reduce(add, original));
}

export function withoutOurEntries(
  original: string | null,
  empties: EmptyOriginals,
  isToGo: (entry: OurEntry, index: number, all: OurEntry[]) => boolean = () => true,
): string | null {
  const entries = ourEntries(parseSettings(original)).filter(isToGo);
  if (!original || entries.length === 0) return original;
  // Last first, so that the paths of the others stay true.
  const text = entries.reduceRight((text, { path }) => prune(text, path, empties), original);
  checked(original, text);
  return empties.file !== undefined && nodeAt(text, [])?.children?.length === 0 ? empties.file : text;
}

/** Removes what is at the path, and each container that this leaves empty and that wasn't the user's. */
function prune(text: string, path: JsonPath, empties: EmptyOriginals): string {
  const node = nodeAt(text, path);
  const shorter = node ? removed(text, node) : text;
  const parentPath = path.slice(0, -1);
  const parent = nodeAt(shorter, parentPath);
  if (!parent || parent.children?.length) return shorter;

  const asItWas = empties[nameOf(parentPath)];
  if (asItWas) return replaced(shorter, parent, asItWas);
  // A group is nothing without its list of hooks, whatever its matcher.
  const isHookList = parentPath.length === 4;
  return parentPath.length === 0 ? shorter : prune(shorter, path.slice(0, isHookList ? -2 : -1), empties);
}

/** The last line of defence: apart from our entries, the settings must mean what they meant. */
function checked(before: string, after: string): string {
  if (isDeepStrictEqual(theirsIn(before), theirsIn(after))) return after;
  throw new Error('editing it would change other settings, perhaps because a key appears twice');
}

function theirsIn(text: string): unknown {
  const { hooks = {}, ...rest } = parseSettings(text);
  const theirHooks = Object.entries(hooks).flatMap(([event, groups]) =>
    groups.flatMap(({ hooks, ...group }) =>
      hooks.filter((hook) => !isOurs(hook)).map((hook) => [event, group, hook]),
    ),
  );
  return [rest, theirHooks];
}
