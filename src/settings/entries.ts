// Reads an agent's hooks file, and recognises ccperch's entries in it.
import { homedir } from 'node:os';
import * as v from 'valibot';
import { parseJson } from '../system/files';
import { parseAroundMistakes, lineAndColumn } from '../system/json-mistakes';
import { OUR_FILES } from '../system/paths';
import { nodeAt, type JsonPath } from './json-text';

export interface Hook {
  type: 'command';
  command: string;
  async?: true;
  /** In seconds. */
  timeout?: number;
}

/** Our hook for each event. */
export type Hooks = Record<string, Hook>;

/** One of our hooks, as it was found in a file. */
export interface OurEntry {
  event: string;
  path: JsonPath;
  hook: Record<string, unknown>;
  matcher?: unknown;
}

/** Writes a path inside the home as `$HOME/…`, so that a file which holds it can be shared between machines. */
export function withHomeVariable(file: string, escape = (text: string): string => text): string {
  const home = homedir().replace(/\/$/, '');
  return file.startsWith(`${home}/`) ? `$HOME${escape(file.slice(home.length))}` : escape(file);
}

/** A path as one word of a shell command. */
export const quotedPath = (file: string): string =>
  `"${withHomeVariable(file, (text) => text.replace(/["$`\\]/g, '\\$&'))}"`;

/** A command that prints nothing and succeeds, even on a machine where the script is missing. */
export const silentCommand = (script: string, ...args: string[]): string =>
  [quotedPath(script), ...args, '>/dev/null 2>&1 || true'].join(' ');

/** Whether an entry runs as `form` would. Other keys that the user has added to it don't count. */
export const isWrittenAs = ({ hook, matcher }: OurEntry, form: Hook): boolean =>
  !matcher && hook.type === form.type && hook.command === form.command && !hook.async === !form.async;

const FIRST_WORD = /^\s*(?:"((?:\\.|[^"\\])*)"|'([^']*)'|(\S+))/;

/** A hook is ours if the program that it runs is our launcher. One that merely mentions the launcher is the user's. */
export function isOurHook({ command }: { command?: unknown }): boolean {
  const [, ...spellings] = (typeof command === 'string' && FIRST_WORD.exec(command)) || [];
  return spellings.join('').endsWith(`/${OUR_FILES.launcher}`);
}

// valibot's own object schemas would accept an array.
const anObject = v.custom<object>(
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
  'an object',
);

const Group = v.pipe(anObject, v.looseObject({ hooks: v.array(anObject, 'a list') }, 'a list'));

const Settings = v.pipe(
  anObject,
  v.looseObject({ hooks: v.optional(v.pipe(anObject, v.record(v.string(), v.array(Group, 'a list')))) }),
);

interface Settings {
  hooks?: Record<string, { matcher?: unknown; hooks: Record<string, unknown>[] }[]>;
  disableAllHooks?: unknown;
}

/** The parser rejects a byte order mark. A space in its place keeps every offset the same. */
const withoutBom = (text: string): string => text.replace(/^\uFEFF/, ' ');

/** Throws, naming the line and column, for a file that the agent would skip or we can't edit. A blank file is empty. */
export function parseSettings(text: string | null): Settings {
  if (!text?.trim()) return {};
  const json = parseJson(withoutBom(text));
  if (json === undefined) {
    const { mistake = 'line 1, column 1: not valid JSON' } = parseAroundMistakes(withoutBom(text));
    throw new Error(`${mistake}, so its hooks and settings are being skipped`);
  }
  const [issue] = v.safeParse(Settings, json).issues ?? [];
  if (!issue) return json as Settings;

  const path = (issue.path ?? []).map(({ key }) => key as string | number);
  const node = nodeAt(text, path) ?? nodeAt(text, path.slice(0, -1));
  throw new Error(
    `${lineAndColumn(text, node?.offset ?? 0)}: ${path.join('.') || 'the whole file'} should be ${issue.message}`,
  );
}

export const readOurEntries = (text: string | null): OurEntry[] =>
  Object.entries(parseSettings(text).hooks ?? {}).flatMap(([event, groups]) =>
    groups.flatMap(({ hooks, matcher }, group) =>
      hooks.flatMap((hook, index) =>
        isOurHook(hook) ? [{ event, path: ['hooks', event, group, 'hooks', index], hook, matcher }] : [],
      ),
    ),
  );
