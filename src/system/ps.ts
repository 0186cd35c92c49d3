// Processes as a Mac tells of them.
import type { Process } from './processes';
import type { ProgramCall } from './programs';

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
