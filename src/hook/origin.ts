import * as v from 'valibot';
import { currentConfigDir } from '../agents/claude/formats/config-dir';
import { Pid } from '../model/ids';
import { terminalVariablesIn } from '../model/place';
import type { FactOf } from '../agents/claude/store/facts';
import { ownPidDomain } from '../system/pid-domain';
import { describeProcesses } from '../system/processes';
import type { HookEvent } from './event';

interface ClaudeProcess {
  pid?: number;
  procStart?: string;
  pidDomain?: string;
}

const SHELL = /^(sh|dash|bash|zsh|ccperch-hook\.sh)$/;
// The native installer names the binary after its version.
const CLAUDE = /^(claude.*|\d+\.\d+\.\d+)$/;

export function originOf(
  event: HookEvent,
  at: number,
  env: NodeJS.ProcessEnv,
  claude: ClaudeProcess,
): FactOf<'origin'> {
  return {
    kind: 'origin',
    at,
    // The event's own cwd follows every `cd`.
    cwd: env.CLAUDE_PROJECT_DIR || (event.cwd ?? ''),
    configDir: currentConfigDir(),
    transcript: event.transcript_path,
    entrypoint: env.CLAUDE_CODE_ENTRYPOINT,
    ...claude,
    terminal: terminalVariablesIn(env),
  };
}

/** Empty when the hook was run by hand. */
export function findClaudeProcess(env: NodeJS.ProcessEnv): ClaudeProcess {
  const pid = Number(env.CLAUDE_PID);
  if (!v.is(Pid, pid)) return env.CLAUDE_PROJECT_DIR ? findAbove(process.ppid) : {};
  // Only on Linux is the start time free to read.
  return {
    pid,
    procStart: process.platform === 'linux' ? describeProcesses([pid])[0]?.ticks : undefined,
    pidDomain: ownPidDomain(),
  };
}

/** Releases before 2.1.214 don't name their process. It is the first one above our shells. */
function findAbove(pid: number): ClaudeProcess {
  const [info] = pid > 1 ? describeProcesses([pid]) : [];
  if (!info) return {};
  if (SHELL.test(info.name)) return findAbove(info.parent);
  // On a Mac, the name that a Node program gives itself shows only in its command line.
  const isClaude = CLAUDE.test(info.name) || /^claude\b/.test(info.commandLine);
  return isClaude ? { pid, procStart: info.ticks, pidDomain: ownPidDomain() } : {};
}
