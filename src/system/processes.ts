// Single processes, asked about synchronously. The app goes through process-table.ts, which doesn't block it.
import type * as childProcess from 'node:child_process';
import { errorCode } from './files';
import { readProc } from './proc';
import { parsePs, pidsInPs, psCall } from './ps';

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
export interface ProcessClaim {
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
export function isSameProcess({ procStart, seenAt }: ProcessClaim, actual: Process): boolean {
  if (actual.ticks) return !isTicks(procStart) || actual.ticks === procStart;
  return !seenAt || actual.startedAt <= seenAt + 1000;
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
