// Our entries in Claude Code's settings. Installed entries must keep working in every later release.
import { homedir } from 'node:os';
import { OUR_FILES, ourPath } from '../system/paths';
import { isToolEvent } from '../agents/claude/install/events';
import type { JsonPath } from './json-text';

export interface Hook {
  type: 'command';
  command: string;
  async?: true;
  /** In seconds. */
  timeout?: number;
}

/** Our hook for each event. */
export type Hooks = Record<string, Hook>;

const DAY_S = 24 * 60 * 60;

/** A path in the home as `$HOME/…`, so that what holds it can be shared between machines. */
export function fromHome(file: string, escaped = (text: string): string => text): string {
  const home = homedir().replace(/\/$/, '');
  return file.startsWith(`${home}/`) ? `$HOME${escaped(file.slice(home.length))}` : escaped(file);
}

export const quotedPath = (file: string): string =>
  `"${fromHome(file, (text) => text.replace(/["$`\\]/g, '\\$&'))}"`;

const launcher = (): string => quotedPath(ourPath('launcher'));

/** Silent wherever ccperch is absent. */
export const hookCommand = (...words: string[]): string =>
  [launcher(), ...words, '>/dev/null 2>&1 || true'].join(' ');

/** Claude Code kills async hooks as it exits, which would lose SessionEnd. */
const plainHookFor = (event: string): Hook =>
  event === 'SessionEnd'
    ? { type: 'command', command: hookCommand() }
    : { type: 'command', command: hookCommand(), async: true };

export function hookFor(event: string, isAnswering: boolean): Hook {
  // The word lets the launcher leave without starting Node, where the event would add nothing.
  if (isToolEvent(event)) return { type: 'command', command: hookCommand('tool'), async: true };
  // Only a hook that Claude Code waits for can answer, and it does so on stdout.
  if (event === 'PermissionRequest' && isAnswering)
    return { type: 'command', command: `${launcher()} answer 2>/dev/null || true`, timeout: DAY_S };
  return plainHookFor(event);
}

export const hooksFor = (events: readonly string[], isAnswering: boolean): Hooks =>
  Object.fromEntries(events.map((event) => [event, hookFor(event, isAnswering)]));

export interface OurEntry {
  event: string;
  path: JsonPath;
  hook: Record<string, unknown>;
  matcher?: unknown;
}

/** Keys that the user has added don't count. */
export const isWrittenAs = ({ hook, matcher }: OurEntry, form: Hook): boolean =>
  !matcher && hook.type === form.type && hook.command === form.command && !hook.async === !form.async;

/** Whether some release of ours wrote the entry like this. */
export const isUnaltered = (entry: OurEntry): boolean =>
  [plainHookFor(entry.event), hookFor(entry.event, true)].some((form) => isWrittenAs(entry, form));

const FIRST_WORD = /^\s*(?:"((?:\\.|[^"\\])*)"|'([^']*)'|(\S+))/;

/** A command that merely mentions the launcher is the user's. */
export function isOurs({ command }: { command?: unknown }): boolean {
  const [, ...spellings] = (typeof command === 'string' && FIRST_WORD.exec(command)) || [];
  return spellings.join('').endsWith(`/${OUR_FILES.launcher}`);
}
