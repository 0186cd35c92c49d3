import type * as childProcess from 'node:child_process';
import fs from 'node:fs';
import { errorCode } from './files';

export interface ProcessInfo {
  pid: number;
  parent: number;
  name: string;
  /** Linux: the start in clock ticks since boot, as in Claude Code's registry. */
  ticks?: string;
  /** Elsewhere: the start as a time, to the second. */
  startedAt?: number;
  /** As by Ctrl-Z. */
  isStopped?: boolean;
}

/** A process as a hook or the registry described it. */
export interface ProcessClaim {
  pid: number;
  procStart?: string;
  /** A time at which it was running. */
  seenAt?: number;
  /** Linux: the namespace that the pid belongs to, as `pid:[4026531836]`, alone or after other words. */
  pidDomain?: string;
}

export function pidExists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** Undefined off Linux. */
export function ownPidDomain(): string | undefined {
  try {
    return process.platform === 'linux' ? fs.readlinkSync('/proc/self/ns/pid') : undefined;
  } catch {
    return undefined;
  }
}

export const namespaceOf = ({ pidDomain = '' }: Partial<ProcessClaim>): string | undefined =>
  /pid:\[\d+\]/.exec(pidDomain)?.[0];

export const isTicks = (procStart = ''): boolean => /^\d+$/.test(procStart);

/**
 * A reused pid started after its first owner was last seen. That test needs no `ps` in the hook, and no
 * agreement with Claude Code on the time zone of a date. What can't be compared is trusted.
 */
export function isSameProcess(claim: ProcessClaim, actual: ProcessInfo): boolean {
  if (actual.ticks && isTicks(claim.procStart)) return actual.ticks === claim.procStart;
  return !actual.startedAt || !claim.seenAt || actual.startedAt <= claim.seenAt + 1000;
}

/** Those of the pids that are running. Off Linux this starts one `ps` for them all. */
export function describeProcesses(pids: readonly number[]): ProcessInfo[] {
  return process.platform === 'linux' ? pids.flatMap(readProc) : askPs(pids);
}

function readProc(pid: number): ProcessInfo[] {
  try {
    return parseProcStat(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return [];
  }
}

export function parseProcStat(stat: string): ProcessInfo[] {
  // The name can hold spaces and brackets.
  const nameEnd = stat.lastIndexOf(')');
  const fields = stat.slice(nameEnd + 2).split(' ');
  if (fields[0] === 'Z') return [];
  const name = stat.slice(stat.indexOf('(') + 1, nameEnd);
  return [
    { pid: parseInt(stat), parent: Number(fields[1]), name, ticks: fields[19], isStopped: fields[0] === 'T' },
  ];
}

export function askPs(pids: readonly number[]): ProcessInfo[] {
  const running = pids.filter(pidExists);
  if (running.length === 0) return [];
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- the hook rarely needs it, and it is slow to load
  const { spawnSync } = require('node:child_process') as typeof childProcess;
  const { output } = spawnSync('/bin/ps', ['-o', 'pid=,ppid=,state=,lstart=,comm=', '-p', running.join()], {
    env: { LC_ALL: 'C', TZ: 'UTC' },
    encoding: 'utf8',
    timeout: 2000,
  }) as { output: (string | null)[] | null };
  const described = parsePs(output?.[1] ?? '');
  return running.map((pid) => described.find((info) => info.pid === pid) ?? { pid, parent: 0, name: '' });
}

export function parsePs(output: string): ProcessInfo[] {
  return [...output.matchAll(/^ *(\d+) +(\d+) +(\S+) +(\w{3} \w{3} +\d+ [\d:]{8} \d{4}) +(.*)$/gm)].map(
    ([, pid, parent, state = '', start = '', name = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      name,
      startedAt: Date.parse(`${start} UTC`),
      isStopped: state.startsWith('T'),
    }),
  );
}
