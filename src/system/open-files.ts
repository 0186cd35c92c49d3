// What processes have open. Linux has it in /proc, and a Mac is asked with `lsof`, which is slow: ask seldom.
import fs from 'node:fs';
import { listFolder } from './files';
import { Machine } from './programs';
import { procFile } from './processes';
import { pidsInProc } from './process-table';

/** The paths are real ones, with no link in them. */
export interface OpenFiles {
  cwd?: string;
  /**
   * The files' paths, and TCP sockets over IPv4: `127.0.0.1:80` listens, and `127.0.0.1:80->127.0.0.1:5000` is
   * connected.
   */
  files: string[];
}

const ADMIN_FOLDERS = ['/usr/sbin', '/sbin'];

/**
 * Runs `lsof` without looking up names of hosts or ports. Bytes beyond ASCII, which it prints as `\xc3`, are decoded.
 */
export async function askLsof(args: string[], machine: Machine): Promise<string> {
  const call = { program: 'lsof', args: ['-nPw', ...args], folders: ADMIN_FOLDERS, env: { LC_ALL: 'C' } };
  const output = await machine.outputOf({ ...call, harmlessCode: 1 });
  return output.replace(/(\\x[\da-f]{2})+/g, (bytes) =>
    Buffer.from(bytes.replaceAll('\\x', ''), 'hex').toString(),
  );
}

export const askSs = (args: string[], machine: Machine): Promise<string> =>
  machine.outputOf({ program: 'ss', args, folders: ADMIN_FOLDERS });

/**
 * The open files of each pid, from a single `lsof`. A process that has gone, or whose files can't be seen, is left
 * out.
 */
export async function openFilesOf(
  pids: readonly number[],
  machine = new Machine(),
): Promise<Map<number, OpenFiles>> {
  if (pids.length === 0) return new Map();
  const found =
    machine.platform === 'linux'
      ? pids.map((pid) => [pid, withConnectionsNamed(pid, readOpenFiles(pid))] as const)
      : // With -b, lsof does not wait for mounted drives that are asleep.
        parseLsof(await askLsof(['-b', '-Ffn', '-p', pids.join()], machine));
  return new Map(found.filter(([, { cwd, files }]) => cwd ?? files.length > 0));
}

/** The user's processes that have the file open. It is never opened or locked to find out. */
export async function pidsWithOpen(file: string, machine = new Machine()): Promise<number[]> {
  if (machine.platform !== 'linux')
    return ((await askLsof(['-t', '--', file], machine)).match(/^\d+$/gm) ?? []).map(Number);
  const realPath = await fs.promises.realpath(file).catch(() => file);
  return pidsInProc().filter((pid) => readOpenFiles(pid).files.includes(realPath));
}

const readOpenFiles = (pid: number): OpenFiles => ({
  cwd: linkTarget(`/proc/${pid}/cwd`),
  files: listFolder(`/proc/${pid}/fd`).flatMap((fd) => linkTarget(`/proc/${pid}/fd/${fd}`) ?? []),
});

const LISTENING = '0A';

/** Replaces each socket's number, which is all that /proc/PID/fd gives, with its addresses from the TCP table. */
function withConnectionsNamed(pid: number, { cwd, files }: OpenFiles): OpenFiles {
  const address = (hex = ''): string =>
    `${Buffer.from(hex.slice(0, 8), 'hex').reverse().join('.')}:${parseInt(hex.slice(9), 16)}`;
  const names = new Map<string, string>();
  for (const line of procFile(`${pid}/net/tcp`).split('\n')) {
    const { 1: local, 2: peer, 3: state, 9: number } = line.trim().split(/ +/);
    names.set(
      `socket:[${number}]`,
      state === LISTENING ? address(local) : `${address(local)}->${address(peer)}`,
    );
  }
  return { cwd, files: files.map((file) => names.get(file) ?? file) };
}

function linkTarget(link: string): string | undefined {
  try {
    return fs.readlinkSync(link);
  } catch {
    return undefined;
  }
}

/** A line for each field: `p70` starts a process, and each of its files has `fDESCRIPTOR` and `nNAME`. */
const parseLsof = (output: string): [number, OpenFiles][] =>
  output
    .split(/^p(?=\d+$)/m)
    .map((lines) => [
      parseInt(lines),
      { cwd: /^fcwd\nn(\/.*)/m.exec(lines)?.[1], files: lines.match(/(?<=^f\d+\nn).+/gm) ?? [] },
    ]);
