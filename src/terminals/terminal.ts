// The terminal that a process runs in, with what the hook didn't have to record.
import fs from 'node:fs/promises';
import path from 'node:path';
import { type Place, type TerminalVariables } from '../model/place';
import { repositoryAround } from '../system/checkout';
import type { Machine } from '../system/machine';
import { processOf } from '../system/process-table';
import { variablesOf } from './variables';

export interface Terminal extends Pick<Place, 'app' | 'isInEditor'> {
  variables: TerminalVariables;
  /** A process that runs in it. */
  pid?: number;
  tty?: string;
  cwd?: string;
  /** Set only for a repository's root, or the folder that an editor's extension runs in. */
  projectRoot?: string;
}

export async function terminalOf(place: Place, machine: Machine): Promise<Terminal> {
  const { pid, cwd, app, isInEditor } = place;
  return {
    variables: await variablesAt(place, machine),
    pid,
    tty: pid ? (await processOf(pid, machine))?.tty : undefined,
    cwd,
    projectRoot: await projectRootOf(place),
    app,
    isInEditor,
  };
}

export const terminalOfProcess = (pid: number, machine: Machine): Promise<Terminal> =>
  terminalOf({ pid, cwd: '' }, machine);

export async function variablesAt({ terminal, pid }: Place, machine: Machine): Promise<TerminalVariables> {
  return terminal ?? (pid ? await variablesOf(pid, machine) : {});
}

/** Without the tty, and the variables that name a tab or a connection, for when those may be another's. */
export function onlyTheApp({ variables, projectRoot, app, isInEditor }: Terminal): Terminal {
  const { TERM, TERM_PROGRAM, __CFBundleIdentifier } = variables;
  return { variables: { TERM, TERM_PROGRAM, __CFBundleIdentifier }, projectRoot, app, isInEditor };
}

/** An editor asked for a folder that it doesn't have open makes a new window, so not any folder will do. */
async function projectRootOf({
  cwd,
  projectFolder: folder = cwd,
  isInEditor,
}: Place): Promise<string | undefined> {
  const stat = path.isAbsolute(folder) ? await fs.stat(folder).catch(() => undefined) : undefined;
  if (!stat?.isDirectory()) return undefined;
  return isInEditor || (await repositoryAround(folder)) === folder ? folder : undefined;
}
