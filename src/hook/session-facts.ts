// An event becomes facts, which are the entries in a session's state file. This adds their origin: the Claude Code
// process, the project folder, the account (Claude Code's config folder) and the terminal.
import path from 'node:path';
import * as v from 'valibot';
import { currentConfigDir } from '../agents/claude/formats/config-dir';
import { isScripted } from '../agents/claude/formats/registry';
import { latest, type Fact, type FactOf } from '../agents/claude/store/facts';
import { Pid } from '../model/ids';
import { terminalVariablesIn } from '../model/place';
import { ownPidDomain } from '../system/pid-domain';
import { describeProcesses } from '../system/processes';
import type { HookEvent } from './event';
import { factsOf } from './event-facts';

/** All that one event adds to its session's state file. `findProcess` is called only when it is needed. */
export function factsToRecord(
  event: HookEvent,
  at: number,
  env: NodeJS.ProcessEnv,
  findProcess = findClaudeProcess,
): Fact[] {
  const isScript = isScripted(env.CLAUDE_CODE_ENTRYPOINT);
  // A script that resumes a session changes nothing until it sends a prompt, so its start is not recorded.
  if (isScript && event.source === 'resume') return [];
  // Paths are shown relative to the project's folder. Relative to wherever a `cd` has led, they could be misread.
  const facts = factsOf({ ...event, cwd: env.CLAUDE_PROJECT_DIR || event.cwd }, at);
  if (facts.length === 0) return facts;
  const claude = findProcess(env);
  const originAt = (time: number): Fact => ({
    ...originOf(event, time, env, claude),
    accountVariable: accountVariableIn(env),
  });

  const end = latest(facts, 'end');
  if (!end) return [originAt(at), ...facts.map((fact) => ({ ...fact, pid: claude.pid }))];
  const ownEnd = { ...end, pid: claude.pid, isScripted: isScript || undefined };
  // A session that was cut off also gets an origin, which says how to resume it. Dating the origin just before the end
  // puts it only into the tombstone, the file that replaces the state file of an ended session.
  return end.isCutOff ? [originAt(at - 1), ownEnd] : [ownEnd];
}

/** CLAUDE_CONFIG_DIR exactly as the user wrote it, unless it is a relative path. */
function accountVariableIn({ CLAUDE_CONFIG_DIR: folder }: NodeJS.ProcessEnv): string | undefined {
  if (!folder) return undefined;
  return path.isAbsolute(folder) ? folder : path.resolve(folder);
}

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
  if (!v.is(Pid, pid)) return env.CLAUDE_PROJECT_DIR ? findClaudeAmongAncestors(process.ppid) : {};
  // The process's start time is stored only on Linux, because on a Mac reading it would take a `ps`.
  return {
    pid,
    procStart: process.platform === 'linux' ? describeProcesses([pid])[0]?.ticks : undefined,
    pidDomain: ownPidDomain(),
  };
}

/** Releases before 2.1.214 don't set CLAUDE_PID. Claude Code is then the nearest ancestor that is not a shell. */
function findClaudeAmongAncestors(pid: number): ClaudeProcess {
  const [info] = pid > 1 ? describeProcesses([pid]) : [];
  if (!info) return {};
  if (SHELL.test(info.name)) return findClaudeAmongAncestors(info.parent);
  // On a Mac, the name that a Node program gives itself shows only in its command line.
  const isClaude = CLAUDE.test(info.name) || /^claude\b/.test(info.commandLine);
  return isClaude ? { pid, procStart: info.ticks, pidDomain: ownPidDomain() } : {};
}
