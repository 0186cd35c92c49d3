// No file changes when a command is approved, or when another tool's hook lets the dialog open. The host's children tell.
import path from 'node:path';
import * as v from 'valibot';
import { parseConfig } from '../install/config';
import { hooksFileOf } from '../install/homes';
import { parseJson, readTextAsync } from '../../../system/files';
import { maybeFlag, maybeText, parseOrSkip } from '../../../system/lenient';
import { repositoryAround } from '../../../system/checkout';

const wordsOf = (text: string): string[] =>
  text
    .replace(/["'\\]/g, '')
    .split(/[\s;&|()<>]+/)
    .filter(Boolean);

/** Without its folder and its ending, since a program is found by the PATH and `pnpm` runs as `pnpm.cjs`. */
const stemOf = (word: string): string => path.parse(word).name;

/**
 * Whether a process is that shell command. Either a shell or a sandbox has all of it as an argument, or the shell
 * has made way for its last program, perhaps under an interpreter.
 */
export function isRunOf(command: string, commandLine: string): boolean {
  // `ps` writes a line break as \012.
  const [asked, running] = [wordsOf(command), wordsOf(commandLine.replace(/\\0\d\d/g, ' '))];
  if (asked.length === 0) return false;
  if (['-c', '-lc'].some((flag) => running.join(' ').endsWith(` ${flag} ${asked.join(' ')}`))) return true;
  const stems = new Set(asked.map(stemOf));
  const [program = '', ...args] = running.map(stemOf);
  const isInterpreter =
    /^(node|python|ruby|perl|env|bun|deno|(ba|z|da)?sh)/i.test(program) && args.length > 0;
  return (stems.has(program) || isInterpreter) && args.every((stem) => stems.has(stem));
}

const HooksOfRequest = v.object({
  hooks: v.object({
    PermissionRequest: v.array(
      v.object({ hooks: v.array(v.object({ command: maybeText, async: maybeFlag })) }),
    ),
  }),
});

/** The commands of the hooks that Codex waits for before it opens a dialog: the user's, and the project's. */
export async function blockingHooks(home: string, cwd: string): Promise<string[]> {
  const folders = new Set([home, path.join((await repositoryAround(cwd)) ?? cwd, '.codex')]);
  const files = [...folders].flatMap((folder) => [
    readTextAsync(hooksFileOf(folder)).then(parseJson),
    readTextAsync(path.join(folder, 'config.toml')).then(parseConfig),
  ]);
  return (await Promise.all(files))
    .flatMap((settings) => parseOrSkip(HooksOfRequest, settings)?.hooks.PermissionRequest ?? [])
    .flatMap(({ hooks }) => hooks)
    .flatMap(({ command, async }) => (command && !async ? [command] : []));
}
