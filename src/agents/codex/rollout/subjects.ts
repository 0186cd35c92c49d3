// Codex's request for an approval doesn't name its call, so it is matched to the call's end by what both are about.
import path from 'node:path';
import type { Item } from './lines';

export const commandSubject = (command: string): string => `command ${command.trim()}`;

/** One has relative paths, and the other absolute ones. */
export const patchSubject = (files: readonly string[]): string =>
  `patch ${files
    .map((file) => path.basename(file))
    .sort()
    .join('/')}`;

/** A hook gets the tool's name with its punctuation replaced. */
export const toolSubject = (name: string): string => `tool ${name.replace(/\W/g, '_')}`;

export function subjectOfItem({ command, changes, server, tool }: Item): string | undefined {
  if (command) return commandSubject(command.at(-1) ?? '');
  if (changes) return patchSubject(Object.keys(changes));
  return server && tool ? toolSubject(`mcp__${server}__${tool}`) : undefined;
}
