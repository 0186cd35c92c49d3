// Codex's own processes: the ones that people look at, and the ones that run the threads.
import path from 'node:path';
import { realPathOf } from '../../../system/files';
import { openFilesOf } from '../../../system/open-files';
import { argumentsOf, type Process, type ProcessIdentity } from '../../../system/processes';
import { allProcesses } from '../../../system/process-table';
import { launchRestrictionsIn } from '../restrictions';
import { LOCK_NAME, LOCKS } from '../thread-files';

export interface CodexProcess extends ProcessIdentity {
  startedAt: number;
  /**
   * A `terminal` draws Codex's screen, and its threads are run by the shared `daemon`, or else by itself. An `app` is
   * the server that the desktop app or an editor starts for its own threads.
   */
  role: 'terminal' | 'daemon' | 'app' | 'script' | 'other';
  isDesktopApp: boolean;
  tty?: string;
  cwd: string;
  /** The shell that it was started from, which outlives a /quit. */
  shell?: number;
  /** The threads that it runs, which it shows by having their locks open. */
  threads: string[];
  files: string[];
  /** How many connections there are to its loopback port, which only a terminal has and only the daemon uses. */
  connections: number;
  /** Those of its arguments that restrict its threads. Null when they can't be repeated. */
  restrictions: string[] | null;
}

/** Homebrew keeps the name of the download. */
const PROGRAM = /^codex(-(aarch64|x86_64).*)?$/;
const DESKTOP_APP = /\/(Codex|ChatGPT)\.app\/Contents\//;
const KEPT_IN_HOME = /\.(sqlite|lock)$/;
const SHELL = /(sh|^login|^nu)$/;

export const CANNOT_LIST =
  "New Codex sessions can't be listed, because ps or lsof failed or did not answer. A network drive that is asleep can hold up lsof.";

/** Undefined when the system would not tell. */
export async function codexProcesses(home: string): Promise<CodexProcess[] | undefined> {
  const table = new Map((await allProcesses()).map((process) => [process.pid, process]));
  const named = [...table.values()].filter(({ name }) => PROGRAM.test(name));
  // The others may all be another user's, so only our own files show whether `lsof` works.
  const open = await openFilesOf([process.pid, ...named.map(({ pid }) => pid)]);
  if (table.size === 0 || !open.has(process.pid)) return undefined;

  const inHome = `${realPathOf(home)}/`;
  const own = named.filter(({ pid }) => {
    const files = open.get(pid)?.files;
    if (files?.some((file) => file.startsWith(inHome))) return true;
    const isLauncher = named.some(({ parent }) => parent === pid);
    // Another user's files can't be seen, and another CODEX_HOME's are elsewhere.
    return files !== undefined && !isLauncher && !files.some((file) => KEPT_IN_HOME.test(file));
  });
  return own.map((process) => {
    const { pid, parent, ticks: procStart, startedAt, tty } = process;
    const { cwd = '', files: all = [] } = open.get(pid) ?? {};
    const files = all.filter((file) => file.startsWith(inHome));
    const threads = files
      .filter((file) => path.basename(path.dirname(file)) === LOCKS)
      .flatMap((file) => LOCK_NAME.exec(path.basename(file))?.[1] ?? []);
    const ports = all.filter((file) => /^127\.0\.0\.1:\d+$/.test(file));
    const connections = all.filter((file) => ports.some((port) => file.startsWith(`${port}->`)));
    const isHelper = own.some((other) => other.pid === parent);
    const role = roleOf(process, { isHelper, isListening: ports.length > 0 });
    const shell = shellOf(process, table);
    return {
      pid,
      procStart,
      seenAt: Date.now(),
      startedAt,
      role,
      isDesktopApp: DESKTOP_APP.test(process.commandLine),
      tty,
      cwd,
      shell,
      threads,
      files,
      // A terminal that is stopped with Ctrl-Z keeps the connections that the daemon has closed.
      connections: process.isStopped ? 0 : new Set(connections).size,
      restrictions: launchRestrictionsIn(argumentsOf(process)),
    };
  });
}

const COMMAND = /codex\S*(?: -\S+(?: [^-\s]\S*)?)* (exec|e|review|app-server|mcp-server|login|sandbox)( |$)/;

function roleOf(
  { commandLine, tty }: Process,
  { isHelper, isListening }: { isHelper: boolean; isListening: boolean },
): CodexProcess['role'] {
  if (!tty && commandLine.includes(' --managed-daemon')) return 'daemon';
  const command = COMMAND.exec(commandLine)?.[1];
  // A first prompt can begin with a command's word, but only a terminal listens on a port.
  if (tty && (!command || isListening) && !isHelper) return 'terminal';
  if (command === 'app-server') return 'app';
  return ['exec', 'e', 'review', 'mcp-server'].includes(command ?? '') ? 'script' : 'other';
}

function shellOf({ tty, parent }: Process, table: ReadonlyMap<number, Process>): number | undefined {
  const above = table.get(parent);
  if (!tty || above?.tty !== tty) return undefined;
  return shellOf(above, table) ?? (SHELL.test(above.name) ? above.pid : undefined);
}
