// What the children of Codex's server tell about an approval. No file changes when a command is approved, nor when
// another tool's hook finishes and lets the dialog open.
import path from 'node:path';
import * as v from 'valibot';
import { repositoryAround } from '../../../system/checkout';
import { parseJson, readTextAsync } from '../../../system/files';
import { maybeFlag, maybeText, parseOrSkip } from '../../../system/lenient';
import { childPidsOf, environmentOf, processesOf } from '../../../system/process-table';
import type { Process } from '../../../system/processes';
import { Machine } from '../../../system/programs';
import { parseConfig } from '../install/config';
import { hooksFileOf } from '../install/homes';

const DEEPEST_DESCENDANT = 4;

export interface ServerChild extends Process {
  /** The thread and the call that the process is running a command for. */
  command?: { thread?: string; call: string };
}

export async function childrenStartedSince(server: number, since: number): Promise<ServerChild[]> {
  const machine = new Machine();
  const children = await processesOf(await childPidsOf(server, machine), machine);
  const recent = children.filter(({ startedAt }) => startedAt >= since);
  return Promise.all(
    recent.map(async (child) => ({ ...child, command: await readCommand(child.pid, machine) })),
  );
}

/** A Mac hides the environment of its own shells, but a program that such a shell starts may show it. */
async function readCommand(pid: number, machine: Machine, depth = 0): Promise<ServerChild['command']> {
  const { CODEX_THREAD_ID: thread, CODEX_TOOL_CALL_ID: call } = await environmentOf(pid, machine);
  if (call) return { thread, call };
  if (depth === DEEPEST_DESCENDANT) return undefined;
  for (const child of await childPidsOf(pid, machine)) {
    const command = await readCommand(child, machine, depth + 1);
    if (command) return command;
  }
  return undefined;
}

const withoutQuotes = (text: string): string =>
  text
    .replace(/["'\\]/g, '')
    .replace(/\s+/g, ' ')
    .trim();

/** Whether the process is that hook: a shell that was given the whole command, or the command with its quotes gone. */
export function isHookProcess({ commandLine, command }: ServerChild, hook: string): boolean {
  const [running, wanted] = [withoutQuotes(commandLine), withoutQuotes(hook)];
  return !command && (running === wanted || running.endsWith(` ${wanted}`) || running.endsWith(`/${wanted}`));
}

const PermissionHooks = v.object({
  hooks: v.object({
    PermissionRequest: v.array(
      v.object({ hooks: v.array(v.object({ command: maybeText, async: maybeFlag })) }),
    ),
  }),
});

/** The commands of the hooks that Codex waits for before it opens a dialog: the user's, and the project's. */
export async function readBlockingHooks(home: string, cwd: string): Promise<string[]> {
  const folders = new Set([home, path.join((await repositoryAround(cwd)) ?? cwd, '.codex')]);
  const files = [...folders].flatMap((folder) => [
    readTextAsync(hooksFileOf(folder)).then(parseJson),
    readTextAsync(path.join(folder, 'config.toml')).then(parseConfig),
  ]);
  return (await Promise.all(files))
    .flatMap((settings) => parseOrSkip(PermissionHooks, settings)?.hooks.PermissionRequest ?? [])
    .flatMap(({ hooks }) => hooks)
    .flatMap(({ command, async }) => (command && !async ? [command] : []));
}
