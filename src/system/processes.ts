// What a process is, and how to read one from Linux's /proc or a Mac's `ps`. The functions here block, so the app
// uses process-table.ts instead.
import type * as childProcess from 'node:child_process';
import fs from 'node:fs';
import { errorCode } from './files';
import type { ProgramCall } from './programs';

/** A process that runs or is stopped. Zombies are left out. */
export interface Process {
  pid: number;
  parent: number;
  /** Its program's file name, cut to about 15 characters. */
  name: string;
  /** The program and its arguments, joined by spaces. */
  readonly commandLine: string;
  /** As `/dev/ttys004` or `/dev/pts/4`. */
  tty?: string;
  /** When the process started. The time can be up to a second early. */
  startedAt: number;
  /** Linux: the start in clock ticks since boot, which no change of the clock moves. */
  ticks?: string;
  /** The process is suspended, as after Ctrl-Z. */
  isStopped: boolean;
}

/** What a hook or an agent's own files recorded about a process, to tell it from a later one with the same pid. */
export interface ProcessIdentity {
  pid: number;
  /** Its `ticks` on Linux. */
  procStart?: string;
  /** A time at which it was running. */
  seenAt?: number;
  /** The machine and namespace in which the pid is valid: see pid-domain.ts. */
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
 * On Linux the start times in ticks must be equal. On a Mac, a process that has reused a pid started after the first
 * owner was last seen. That test needs no `ps` in the hook, and no agreement with an agent on time zones. When the
 * times can't be compared, the process counts as the same.
 */
export function isSameProcess({ procStart, seenAt }: ProcessIdentity, actual: Process): boolean {
  if (actual.ticks) return !isTicks(procStart) || actual.ticks === procStart;
  // A Mac never corrects a start time, so one in the future means that the clock has been set back since. Such a time
  // can't be compared.
  const isComparable = actual.startedAt <= Date.now();
  return !seenAt || !isComparable || actual.startedAt <= seenAt + 1000;
}

/** Describes the pids that are running. On a Mac this waits for one `ps`. */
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

/** A pid that exists but that `ps` left out counts as running, so that a failure of `ps` is not taken for a death. */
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

// On Linux, processes are read from /proc. The fields are described in proc(5).

const MS_PER_TICK = 10;
const CONSOLE_MAJOR = 4;
const PSEUDO_TERMINAL_MAJOR = 136;

/** Reads a file below /proc. The text is empty when the process has gone or can't be inspected. */
export function procFile(name: string): string {
  try {
    return fs.readFileSync(`/proc/${name}`, 'utf8');
  } catch {
    return '';
  }
}

export const readProc = (pid: number): Process[] => parseProcStat(procFile(`${pid}/stat`));

export function parseProcStat(stat: string): Process[] {
  // The name can hold spaces and brackets, so the match runs to the last closing bracket.
  const [, pid, name = '', rest = ''] = /^(\d+) \((.*)\) (.*)/s.exec(stat) ?? [];
  const { 0: state, 1: parent, 4: device, 19: ticks } = rest.split(' ');
  if (!pid || state === 'Z') return [];
  return [
    {
      pid: Number(pid),
      parent: Number(parent),
      name,
      tty: ttyPath(Number(device)),
      ticks,
      isStopped: state === 'T',
      // These two fields cost a read each and most callers want neither, so they are read on demand.
      get commandLine() {
        return procFile(`${pid}/cmdline`).replaceAll('\0', ' ').trim();
      },
      get startedAt() {
        return Date.now() - parseFloat(procFile('uptime')) * 1000 + Number(ticks) * MS_PER_TICK;
      },
    },
  ];
}

function ttyPath(device: number): string | undefined {
  const major = (device >> 8) & 0xfff;
  const minor = (device & 0xff) | ((device >> 12) & 0xfff00);
  if (major === PSEUDO_TERMINAL_MAJOR) return `/dev/pts/${minor}`;
  return major === CONSOLE_MAJOR ? `/dev/tty${minor}` : undefined;
}

// On a Mac, processes are read from the output of `ps`.

/** A name and a command line can both hold spaces, so the date goes between them. */
const COLUMNS = 'pid=,ppid=,state=,tty=,ucomm=,lstart=,args=';
const LINE = /^ *(\d+) +(\d+) +(\S+) +(\S+) +(.*?) +(\w{3} \w{3} +\d+ [\d:]{8} \d{4}) *(.*)$/gm;

/** Looking up each process's terminal takes more than half of the time of the whole table. */
const COLUMNS_WITHOUT_TTY = COLUMNS.replace('tty=,', '');
const LINE_WITHOUT_TTY = /^ *(\d+) +(\d+) +(\S+) +()(.*?) +(\w{3} \w{3} +\d+ [\d:]{8} \d{4}) *(.*)$/gm;

/** Makes `ps` print dates in English and in UTC, and leave letters beyond ASCII unescaped. */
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

/** Every pid that `ps` listed, zombies included. */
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
