// Describes the terminal that a process runs in, from what a hook recorded and what the system says now.
import fs from 'node:fs/promises';
import path from 'node:path';
import { terminalVariablesIn, type Place, type TerminalVariables } from '../model/place';
import { repositoryAround } from '../system/checkout';
import type { Machine } from '../system/programs';
import { environmentOf, lineageOf, processOf } from '../system/process-table';
import { statOf } from '../system/files';
import { openFilesOf } from '../system/open-files';
import type { Process } from '../system/processes';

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

/** Keeps only what names the app. Use it when the tty and the tab's variables may belong to another tab. */
export function onlyTheApp({ variables, projectRoot, app, isInEditor }: Terminal): Terminal {
  const { TERM, TERM_PROGRAM, __CFBundleIdentifier } = variables;
  return { variables: { TERM, TERM_PROGRAM, __CFBundleIdentifier }, projectRoot, app, isInEditor };
}

/** An editor opens a new window for a folder that it doesn't have open, so only a likely project root is returned. */
async function projectRootOf({
  cwd,
  projectFolder: folder = cwd,
  isInEditor,
}: Place): Promise<string | undefined> {
  const stat = path.isAbsolute(folder) ? await fs.stat(folder).catch(() => undefined) : undefined;
  if (!stat?.isDirectory()) return undefined;
  return isInEditor || (await repositoryAround(folder)) === folder ? folder : undefined;
}

// When no hook has recorded the terminal's variables, they are read from the running processes.

/**
 * Reads a process's terminal variables. A Mac hides the environment of Apple's own programs, such as ssh and zsh. In
 * that case we try its ancestors on the same tty, and finally infer the variables from the program that provides the
 * tty.
 */
export async function variablesOf(pid: number, machine: Machine): Promise<TerminalVariables> {
  const lineage = await lineageOf(pid, machine);
  const tty = lineage[0]?.tty;
  for (const process of tty ? lineage : lineage.slice(0, 1)) {
    if (process.tty !== tty) return variablesSetBy(process, machine);
    const environment = await environmentOf(process.pid, machine);
    if (Object.keys(environment).length > 0) return terminalVariablesIn(environment);
  }
  return {};
}

/**
 * Works out the variables that name the app or the tmux server which provides a tty. The tab is then found by its
 * tty.
 */
async function variablesSetBy(
  { pid, name, commandLine }: Process,
  machine: Machine,
): Promise<TerminalVariables> {
  // iTerm2 keeps its shells in a server outside its bundle, so that they outlive a restart.
  if (name.startsWith('iTermServer')) return { TERM_PROGRAM: 'iTerm.app' };
  if (name.startsWith('tmux')) {
    const socket = (await openFilesOf([pid], machine))
      .get(pid)
      ?.files.find((file) => statOf(file)?.isSocket());
    return socket ? { TERM_PROGRAM: 'tmux', TMUX: `${socket},${pid},0` } : {};
  }
  const bundle = /^(\/(?:(?! [-/]).)*?\.app)\/Contents\//.exec(commandLine)?.[1];
  if (!bundle) return {};
  const args = ['-extract', 'CFBundleIdentifier', 'raw', `${bundle}/Contents/Info.plist`];
  return terminalVariablesIn({
    __CFBundleIdentifier: await machine.outputOf({ program: '/usr/bin/plutil', args }),
  });
}
