// Single processes, asked about synchronously. The app goes through process-table.ts, which doesn't block it.
import type * as childProcess from 'node:child_process';
import fs from 'node:fs';
import { errorCode } from './files';
import type { ProgramCall } from './programs';

/** A process that runs or is stopped. A zombie is none. */
export interface Process {
  pid: number;
  parent: number;
  /** Its program's file name, cut to about 15 characters. */
  name: string;
  /** The program and its arguments, joined by spaces. */
  readonly commandLine: string;
  /** As `/dev/ttys004` or `/dev/pts/4`. */
  tty?: string;
  /** Up to a second early. */
  startedAt: number;
  /** Linux: the start in clock ticks since boot, which no change of the clock moves. */
  ticks?: string;
  /** As by Ctrl-Z. */
  isStopped: boolean;
}

/** A process as a hook or an agent's own files described it. */
export interface ProcessIdentity {
  pid: number;
  /** Its `ticks` on Linux. */
  procStart?: string;
  /** A time at which it was running. */
  seenAt?: number;
  /** Where the pid means that process: see pid-domain.ts. */
  pidDomain?: string;
}

export function pidExists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

export const isTicks = (procStart = ''): boolean => /^\d+$/.test(procStart);

/**
 * A reused pid started after its first owner was last seen. That test needs no `ps` in the hook, and no
 * agreement with an agent on the time zone of a date. What can't be compared is trusted.
 */
export function isSameProcess({ procStart, seenAt }: ProcessIdentity, actual: Process): boolean {
  if (actual.ticks) return !isTicks(procStart) || actual.ticks === procStart;
  // A Mac never corrects a start time, so one in the future means that the clock has been set back since.
  const isComparable = actual.startedAt <= Date.now();
  return !seenAt || !isComparable || actual.startedAt <= seenAt + 1000;
}

/** Those of the pids that are running. Off Linux this waits for one `ps`. */
export function describeProcesses(pids: readonly number[], platform = process.platform): Process[] {
  if (platform === 'linux') return pids.flatMap(readProc);
  const existing = pids.filter(pidExists);
  if (existing.length === 0) return [];
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- the hook rarely needs it, and it is slow to load
  const { spawnSync } = require('node:child_process') as typeof childProcess;
  const { program, args, env } = psCall(existing);
  const { output } = spawnSync(program, args, { env, encoding: 'utf8', timeout: 2000 });
  return runningAmong(existing, (output as typeof output | null)?.[1] ?? '');
}

/** A pid that exists but that `ps` left out counts as running, so that a failure of `ps` passes for no death. */
export function runningAmong(pids: readonly number[], psOutput: string): Process[] {
  const listed = pidsInPs(psOutput);
  const leftOut = pids.filter((pid) => !listed.includes(pid) && pidExists(pid));
  const unknown = { parent: 0, name: '', commandLine: '', startedAt: 0, isStopped: false };
  const running = parsePs(psOutput).filter(({ pid }) => pids.includes(pid));
  return [...running, ...leftOut.map((pid) => ({ pid, ...unknown }))];
}

/**
 * What a process was started with: on Linux the separate arguments, and on a Mac one line, since its `ps` joins them
 * with spaces. Undefined when they can't be read, or when a Node program has overwritten them with its title.
 */
export function argumentsOf({ pid, name, ticks, commandLine }: Process): string[] | string | undefined {
  if (!ticks) {
    const isOverwritten = name === 'node' && !commandLine.includes(' ');
    return isOverwritten || /^(\(.*\))?$/.test(commandLine) ? undefined : commandLine;
  }
  const [program, ...args] = procFile(`${pid}/cmdline`).split('\0').slice(0, -1);
  const isOverwritten = args.length > 0 && args.every((argument) => argument === '');
  return !program || isOverwritten ? undefined : args;
}

// Processes as Linux tells of them. The fields are described in proc(5).

const MS_PER_TICK = 10;
const CONSOLE_MAJOR = 4;
const PSEUDO_TERMINAL_MAJOR = 136;

/** Empty when the process has gone, or hides. */
export function procFile(name: string): string {
  try {
    return fs.readFileSync(`/proc/${name}`, 'utf8');
  } catch {
    return '';
  }
}

export const readProc = (pid: number): Process[] => parseProcStat(procFile(`${pid}/stat`));

export function parseProcStat(stat: string): Process[] {
  // The name can hold spaces and brackets.
  const [, pid, name = '', rest = ''] = /^(\d+) \((.*)\) (.*)/s.exec(stat) ?? [];
  const { 0: state, 1: parent, 4: device, 19: ticks } = rest.split(' ');
  if (!pid || state === 'Z') return [];
  return [
    {
      pid: Number(pid),
      parent: Number(parent),
      name,
      tty: ttyNumbered(Number(device)),
      ticks,
      isStopped: state === 'T',
      // These two cost a read each, and most callers want neither.
      get commandLine() {
        return procFile(`${pid}/cmdline`).replaceAll('\0', ' ').trim();
      },
      get startedAt() {
        return Date.now() - parseFloat(procFile('uptime')) * 1000 + Number(ticks) * MS_PER_TICK;
      },
    },
  ];
}

function ttyNumbered(device: number): string | undefined {
  const major = (device >> 8) & 0xfff;
  const minor = (device & 0xff) | ((device >> 12) & 0xfff00);
  if (major === PSEUDO_TERMINAL_MAJOR) return `/dev/pts/${minor}`;
  return major === CONSOLE_MAJOR ? `/dev/tty${minor}` : undefined;
}

// Processes as a Mac tells of them.

/** A name and a command line can both hold spaces, so the date goes between them. */
const COLUMNS = 'pid=,ppid=,state=,tty=,ucomm=,lstart=,args=';
const LINE = /^ *(\d+) +(\d+) +(\S+) +(\S+) +(.*?) +(\w{3} \w{3} +\d+ [\d:]{8} \d{4}) *(.*)$/gm;

/** Looking up each process's terminal takes more than half of the time of the whole table. */
const COLUMNS_WITHOUT_TTY = COLUMNS.replace('tty=,', '');
const LINE_WITHOUT_TTY = /^ *(\d+) +(\d+) +(\S+) +()(.*?) +(\w{3} \w{3} +\d+ [\d:]{8} \d{4}) *(.*)$/gm;

/** English dates in UTC, and letters beyond ASCII as they are. */
const LOCALE = { LC_ALL: '', LC_TIME: 'C', LC_CTYPE: 'UTF-8', TZ: 'UTC' };

/** Without pids it asks for every process. `-x` adds no process to `-p`, but saves a slow search of the terminals. */
export const psCall = (pids?: readonly number[], { withTty = true } = {}): ProgramCall => ({
  program: '/bin/ps',
  args: [
    '-ww',
    '-o',
    withTty ? COLUMNS : COLUMNS_WITHOUT_TTY,
    ...(pids ? ['-x', '-p', pids.join()] : ['-A']),
  ],
  env: LOCALE,
  harmlessCode: 1,
});

/** Zombies too. */
export const pidsInPs = (output: string): number[] =>
  [...output.matchAll(LINE)].map(([, pid]) => Number(pid));

export const parsePs = (output: string, { withTty = true } = {}): Process[] =>
  [...output.matchAll(withTty ? LINE : LINE_WITHOUT_TTY)]
    .filter(([, , , state]) => !state?.startsWith('Z'))
    .map(([, pid, parent, state = '', tty = '', name = '', start, commandLine = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      name,
      commandLine: commandLine.trimEnd(),
      tty: !tty || tty.startsWith('?') ? undefined : `/dev/${tty}`,
      startedAt: Date.parse(`${start} UTC`),
      isStopped: state.startsWith('T'),
    }));
