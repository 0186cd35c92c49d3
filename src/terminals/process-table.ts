// Which process runs on which tty. Linux has it in /proc, and elsewhere `ps` is asked.
import { listFolder, readText } from '../system/files';
import type { Machine } from './machine';

export interface Process {
  pid: number;
  parent: number;
  name: string;
  tty?: string;
}

export async function allProcesses(machine: Machine): Promise<Process[]> {
  if (machine.platform === 'linux') return listFolder('/proc').map(Number).filter(Boolean).flatMap(readProc);
  const table = await machine.outputOf('/bin/ps', '-A', '-o', 'pid=,ppid=,tty=,ucomm=');
  return [...table.matchAll(/^ *(\d+) +(\d+) +(?:\/dev\/)?(\S+) +(.*)$/gm)].map(
    ([, pid, parent, tty = '', name = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      name: name.trim(),
      tty: /^\w[\w/]*$/.test(tty) ? `/dev/${tty}` : undefined,
    }),
  );
}

export async function processOf(pid: number, machine: Machine): Promise<Process | undefined> {
  if (machine.platform === 'linux') return readProc(pid)[0];
  return (await allProcesses(machine)).find((process) => process.pid === pid);
}

/** The program that provides a process's tty: its first ancestor that does not run on it. */
export async function ttyProviderOf(pid: number, machine: Machine): Promise<Process | undefined> {
  const start = await processOf(pid, machine);
  let ancestor = start?.tty ? start : undefined;
  while (ancestor && ancestor.tty === start?.tty) ancestor = await processOf(ancestor.parent, machine);
  return ancestor;
}

export async function commandLineOf(pid: number, machine: Machine): Promise<string> {
  if (machine.platform !== 'linux')
    return machine.outputOf('/bin/ps', '-ww', '-o', 'command=', '-p', `${pid}`);
  return (readText(`/proc/${pid}/cmdline`) ?? '').replaceAll('\0', ' ').trim();
}

export async function environmentOf(pid: number, machine: Machine): Promise<Partial<Record<string, string>>> {
  const assignments =
    machine.platform === 'linux'
      ? (readText(`/proc/${pid}/environ`) ?? '').split('\0')
      : (await machine.outputOf('/bin/ps', '-Eww', '-o', 'command=', '-p', `${pid}`)).split(/ (?=\w+=)/);
  return Object.fromEntries(assignments.map((text) => text.split(/=(.*)/s, 2) as [string, string]));
}

function readProc(pid: number): Process[] {
  const fields = /^\d+ \((.*)\) \S (\d+) \S+ \S+ (\d+)/s.exec(readText(`/proc/${pid}/stat`) ?? '');
  if (!fields) return [];
  const [, name = '', parent, device] = fields;
  return [{ pid, parent: Number(parent), name, tty: ttyNumbered(Number(device)) }];
}

const CONSOLE_MAJOR = 4;
const PSEUDO_TERMINAL_MAJOR = 136;

/** The packing of a device number is in proc(5), under `tty_nr`. */
function ttyNumbered(device: number): string | undefined {
  const major = (device >> 8) & 0xfff;
  const minor = (device & 0xff) | ((device >> 12) & 0xfff00);
  if (major === PSEUDO_TERMINAL_MAJOR) return `/dev/pts/${minor}`;
  return major === CONSOLE_MAJOR ? `/dev/tty${minor}` : undefined;
}
