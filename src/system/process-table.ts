// Questions about running processes that never block. Linux answers from /proc, and a Mac is asked with `ps`.
import { listFolder } from './files';
import { Machine } from './programs';
import { parsePs, pidExists, procFile, psCall, readProc, runningAmong, type Process } from './processes';

export const pidsInProc = (): number[] => listFolder('/proc').map(Number).filter(Boolean);

/**
 * Empty only when `ps` fails. Calls that share a `machine` share one `ps`. Leaving out each process's `tty` makes it
 * much quicker on a Mac, which matters to a caller that polls.
 */
export async function allProcesses(machine = new Machine(), columns = { withTty: true }): Promise<Process[]> {
  if (machine.platform === 'linux') return pidsInProc().flatMap(readProc);
  return parsePs(await machine.outputOf(psCall(undefined, columns)), columns);
}

/** Describes the pids that are running, which costs less than the whole table. */
export async function processesOf(pids: readonly number[], machine = new Machine()): Promise<Process[]> {
  if (machine.platform === 'linux') return pids.flatMap(readProc);
  const existing = pids.filter(pidExists);
  if (existing.length === 0) return [];
  return runningAmong(existing, await machine.outputOf(psCall(existing)));
}

export async function processOf(pid: number, machine: Machine): Promise<Process | undefined> {
  if (machine.platform === 'linux') return readProc(pid)[0];
  return (await allProcesses(machine)).find((process) => process.pid === pid);
}

export async function childrenOf(pid: number, machine = new Machine()): Promise<Process[]> {
  return (await allProcesses(machine, { withTty: false })).filter(({ parent }) => parent === pid);
}

/** Lists a process's children without reading the whole table. Linux lists them under the thread that started each. */
export async function childPidsOf(pid: number, machine: Machine): Promise<number[]> {
  const list =
    machine.platform === 'linux'
      ? listFolder(`/proc/${pid}/task`)
          .map((task) => procFile(`${pid}/task/${task}/children`))
          .join(' ')
      : await machine.outputOf({ program: '/usr/bin/pgrep', args: ['-P', `${pid}`], harmlessCode: 1 });
  return (list.match(/\d+/g) ?? []).map(Number);
}

/** The process itself, then its parent, and so on. */
export async function lineageOf(pid: number, machine: Machine): Promise<Process[]> {
  const process = pid > 0 ? await processOf(pid, machine) : undefined;
  return process ? [process, ...(await lineageOf(process.parent, machine))] : [];
}

/** The program that provides a process's tty: its first ancestor that does not run on it. */
export async function ttyProviderOf(pid: number, machine: Machine): Promise<Process | undefined> {
  const [process, ...ancestors] = await lineageOf(pid, machine);
  return process?.tty ? ancestors.find(({ tty }) => tty !== process.tty) : undefined;
}

/** A process's environment variables. A Mac hides them for Apple's own programs, such as zsh, ssh and screen. */
export async function environmentOf(pid: number, machine: Machine): Promise<Partial<Record<string, string>>> {
  const withEnvironment = { ...psCall(), args: ['-Eww', '-o', 'args=', '-p', `${pid}`] };
  const assignments =
    machine.platform === 'linux'
      ? procFile(`${pid}/environ`).split('\0')
      : (await machine.outputOf(withEnvironment)).split(/ (?=\w+=)/).slice(1);
  return Object.fromEntries(assignments.map((text) => text.split(/=(.*)/s, 2) as [string, string]));
}
