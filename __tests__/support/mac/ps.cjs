// macOS's ps, answered from Linux's /proc. It takes only the flags and columns of Apple's manual page.
const { readFileSync, readdirSync, readlinkSync } = require('node:fs');
const { parseArgs } = require('node:util');
const { printing } = require('./spawns.cjs');

/** Debian keeps these beside the system's programs, but on a Mac they are not Apple's. */
const ADDED_PROGRAMS = /\/(node|tmux|kitty|fish)$/;
const SYSTEM_PROGRAM = /^(\/usr)?\/s?bin\//;

const read = (name) => readFileSync(`/proc/${name}`, 'utf8');
const wordsIn = (name) => read(name).split('\0').filter(Boolean);
const two = (number) => `${Math.floor(number)}`.padStart(2, '0');

/** Empty for a process that has gone meanwhile. */
function describe(pid, withEnvironment) {
  try {
    const [, name, rest] = /\((.*)\) (.*)/s.exec(read(`${pid}/stat`));
    const { 0: state, 1: ppid, 2: pgid, 4: device, 5: tpgid, 19: ticks } = rest.split(' ');
    const age = parseFloat(read('uptime')) - ticks / 100;
    const [weekday, day, month, year, time] = new Date(Date.now() - age * 1000).toUTCString().split(/,? /);
    const argv = state === 'Z' ? ['<defunct>'] : wordsIn(`${pid}/cmdline`);
    const environment = withEnvironment && !isApples(pid) ? wordsIn(`${pid}/environ`) : [];
    const args = [...argv, ...environment].join(' ').replaceAll('\n', '\\012') || `(${name})`;
    const stat = (/[RTZ]/.test(state) ? state : 'S') + (pgid === tpgid ? '+' : '');
    const tty = device >> 8 === 136 ? `pts/${device & 0xff}` : '??';
    const lstart = `${weekday} ${month} ${`${Number(day)}`.padStart(2)} ${time} ${year}    `;
    const etime = `${age < 3600 ? '' : `${two(age / 3600)}:`}${two((age / 60) % 60)}:${two(age % 60)}`;
    const numbers = Object.entries({ pid, ppid, pgid, tpgid }).map(([key, n]) => [key, n.padStart(5)]);
    // A process can rename itself on Linux. On a Mac, `ucomm` stays its program's file.
    const ucomm = (programOf(pid).split('/').pop() || name).slice(0, 16).padEnd(16);
    const texts = { stat, state: stat, tty: tty.padEnd(8), lstart, etime, ucomm, args, command: args };
    return [{ ...Object.fromEntries(numbers), ...texts, comm: argv[0] ?? name }];
  } catch {
    return [];
  }
}

function programOf(pid) {
  try {
    return readlinkSync(`/proc/${pid}/exe`);
  } catch {
    return '';
  }
}

const isApples = (pid) => SYSTEM_PROGRAM.test(programOf(pid)) && !ADDED_PROGRAMS.test(programOf(pid));

const SWITCHES = Object.fromEntries([...'AaeExw'].map((letter) => [letter, { type: 'boolean' }]));
const LISTS = { o: { type: 'string', multiple: true }, p: { type: 'string', multiple: true } };

function table(args, env) {
  const { A, a, e, x, E, o = [], p = [] } = parseArgs({ args, options: { ...SWITCHES, ...LISTS } }).values;
  const columns = o.flatMap((list) => list.split(',')).map((column) => column.replace(/=$/, ''));
  const [own] = describe(`${process.pid}`);
  const unknown = columns.find((column) => !(column in own));
  if (unknown) throw new Error(`${unknown}: keyword not found`);
  // As in Apple's source, -x adds nothing to the processes that -p selects.
  const pids =
    A || a || e || (x && p.length === 0)
      ? readdirSync('/proc').filter(Number)
      : p.flatMap((list) => list.split(','));
  const lines = pids
    .flatMap((pid) => describe(pid, E))
    .map((process) =>
      columns
        .map((column) => process[column])
        .join(' ')
        .slice(0, 100_000),
    )
    .join('\n');
  return /UTF-8/.test(env.LC_ALL || env.LC_CTYPE || env.LANG) ? lines : lines.replace(/[^\0-\x7f]/g, 'M-C');
}

exports.ps = function (args, env) {
  try {
    const lines = table(args, env);
    return printing(lines, lines ? 0 : 1);
  } catch ({ message }) {
    return printing(`ps: ${message}`, 64);
  }
};
