// Our entries in Claude Code's settings. Installed entries must keep working in every later release.
import { homedir } from 'node:os';
import { OUR_FILES, ourPath } from '../../protocol/paths';

export interface Hook {
  type: 'command';
  command: string;
  async?: true;
}

/** Relative to $HOME, so that settings can be shared between machines. Silent wherever ccperch is absent. */
export function hookCommand(launcher = ourPath('launcher'), home = homedir()): string {
  const escaped = (text: string): string => text.replace(/["$`\\]/g, '\\$&');
  const base = home.replace(/\/$/, '');
  const file = launcher.startsWith(`${base}/`)
    ? `$HOME${escaped(launcher.slice(base.length))}`
    : escaped(launcher);
  return `"${file}" >/dev/null 2>&1 || true`;
}

/** Claude Code kills async hooks as it exits, which would lose SessionEnd. */
export const hookFor = (event: string, command: string): Hook =>
  event === 'SessionEnd' ? { type: 'command', command } : { type: 'command', command, async: true };

const FIRST_WORD = /^\s*(?:"((?:\\.|[^"\\])*)"|'([^']*)'|(\S+))/;

/** A command that merely mentions the launcher is the user's. */
export function isOurs({ command }: { command?: unknown }): boolean {
  const [, ...spellings] = (typeof command === 'string' && FIRST_WORD.exec(command)) || [];
  return spellings.join('').endsWith(`/${OUR_FILES.launcher}`);
}
