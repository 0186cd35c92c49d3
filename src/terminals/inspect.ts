// Finds out, at the click, what the hook didn't have to record.
import path from 'node:path';
import { terminalVariablesIn, type Place, type TerminalVariables } from '../model/place';
import { readText, statOf } from '../system/files';
import type { Run } from '../system/programs';
import { repositoryAround } from '../system/repository';
import type { Terminal } from './apps';

export async function terminalOf(place: Place, run: Run): Promise<Terminal> {
  const { pid, cwd, entrypoint, terminal } = place;
  return {
    variables: terminal ?? (pid ? await variablesOf(pid, run) : {}),
    tty: pid ? await ttyOf(pid, run) : undefined,
    cwd,
    projectRoot: projectRootOf(place),
    entrypoint,
  };
}

async function ttyOf(pid: number, run: Run): Promise<string | undefined> {
  const outcome = await run({ program: '/bin/ps', args: ['-o', 'tty=', '-p', `${pid}`] });
  const name = outcome.ok ? /^(?:\/dev\/)?(\w[\w/]*)$/.exec(outcome.output)?.[1] : undefined;
  return name && `/dev/${name}`;
}

export async function variablesOf(pid: number, run: Run): Promise<TerminalVariables> {
  if (process.platform === 'linux')
    return parseVariables(readText(`/proc/${pid}/environ`)?.split('\0') ?? []);
  const outcome = await run({ program: '/bin/ps', args: ['-Eww', '-o', 'command=', '-p', `${pid}`] });
  return parseVariables(outcome.ok ? outcome.output.split(/ (?=\w+=)/) : []);
}

const parseVariables = (assignments: string[]): TerminalVariables =>
  terminalVariablesIn(
    Object.fromEntries(assignments.map((text) => text.split(/=(.*)/s, 2) as [string, string])),
  );

/** An editor asked for a folder that it doesn't have open makes a new window, so not any folder will do. */
function projectRootOf({ cwd, projectFolder: folder = cwd, entrypoint }: Place): string | undefined {
  if (!path.isAbsolute(folder) || !statOf(folder)?.isDirectory()) return undefined;
  return entrypoint === 'claude-vscode' || repositoryAround(folder) === folder ? folder : undefined;
}
