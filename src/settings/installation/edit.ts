// Our entries into and out of the text of a settings file. Null stands for a file that doesn't exist.
import { isDeepStrictEqual } from 'node:util';
import { hookFor, isOurs } from './entries';
import { appended, nodeAt, removed, replaced, textOf, type JsonPath } from './json-text';
import { ourEntries, parseSettings, type OurEntry, type Settings } from './parse';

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

export const isAsInstalled = ({ event, hook, matcher }: OurEntry, command: string): boolean =>
  !matcher && Object.entries(hookFor(event, command)).every(([key, value]) => hook[key] === value);

export function hasExactly(settings: Settings, events: readonly string[], command: string): boolean {
  const entries = ourEntries(settings);
  const registered = entries.map(({ event }) => event);
  return (
    entries.every((entry) => isAsInstalled(entry, command)) &&
    registered.sort().join() === events.toSorted().join()
  );
}

/** `original` must hold none of our entries. */
export function withOurEntries(original: string | null, events: readonly string[], command: string): string {
  const groupFor = (event: string): unknown => ({ hooks: [hookFor(event, command)] });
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

export function withoutOurEntries(original: string | null, empties: EmptyOriginals): string | null {
  const entries = ourEntries(parseSettings(original));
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
