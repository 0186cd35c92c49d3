import { execFile } from 'node:child_process';
import { homedir } from 'node:os';
import path from 'node:path';
import { statOf } from './files';

export interface ProgramCall {
  program: string;
  args: string[];
  /** Where to look for the program besides the PATH. */
  folders?: string[];
  env?: Record<string, string>;
  cwd?: string;
  timeoutMs?: number;
  /** An exit code besides 0 that is no failure, as `ps` and `lsof` have for "not all were found". */
  harmlessCode?: number;
}

export interface ProgramFailure {
  ok: false;
  kind: 'notFound' | 'timedOut' | 'failed';
  /** What the program printed, or else words for the user. */
  error: string;
}

export type ProgramResult = { ok: true; output: string } | ProgramFailure;

export type RunProgram = (command: ProgramCall) => Promise<ProgramResult>;

const DEFAULT_TIMEOUT_MS = 5000;
/** The command lines of a busy Mac pass Node's default of 1 MB. */
const MOST_OUTPUT_BYTES = 32 * 1024 * 1024;

/**
 * The environment for a program that we start. The usual folders join the PATH, because an app opened from Finder
 * lacks the shell's. Claude Code's variables are removed: a terminal or editor that inherited them would start
 * sessions that are missing from Claude Code's registry.
 */
export function programEnvironment(env: NodeJS.ProcessEnv, folders: string[] = []): NodeJS.ProcessEnv {
  const kept = Object.entries(env).filter(
    ([name]) => !/^(CLAUDE|ANTHROPIC|ELECTRON_RUN_AS_NODE$)/.test(name),
  );
  const usualFolders = ['/opt/homebrew/bin', '/usr/local/bin', path.join(homedir(), '.local/bin')];
  return {
    ...Object.fromEntries(kept),
    PATH: [env.PATH || '/usr/bin:/bin', ...usualFolders, ...folders].join(':'),
  };
}

/** Runs a program without a shell and within a time limit. Never rejects. */
export const runProgram: RunProgram = ({ program, args, folders, env, cwd, timeoutMs, harmlessCode }) =>
  new Promise<ProgramResult>((resolve) => {
    const options = {
      env: { ...programEnvironment(process.env, folders), ...env },
      cwd,
      maxBuffer: MOST_OUTPUT_BYTES,
    };
    const child = execFile(program, args, options, (error, stdout, stderr) => {
      clearTimeout(timer);
      if (!error || (harmlessCode && error.code === harmlessCode))
        resolve({ ok: true, output: stdout.trim() });
      else if (error.code === 'ENOENT')
        resolve({ ok: false, kind: 'notFound', error: `${program} was not found` });
      else resolve({ ok: false, kind: 'failed', error: stderr.trim() || `${program} failed` });
    });
    // A program that waits for a network drive can outlast SIGKILL, so nothing waits for it to exit.
    const timer = setTimeout(() => {
      child.kill('SIGKILL');
      child.unref();
      child.stdout?.destroy();
      child.stderr?.destroy();
      resolve({ ok: false, kind: 'timedOut', error: `${program} did not answer in time` });
    }, timeoutMs ?? DEFAULT_TIMEOUT_MS);
    child.stdin?.end();
  }).catch(() => ({ ok: false, kind: 'failed', error: `${program} could not be started` }));

/** Runs programs for one task, and remembers their answers so that the task never asks the same question twice. */
export class Machine {
  private readonly answers = new Map<string, Promise<ProgramResult>>();

  constructor(
    readonly run: RunProgram = runProgram,
    readonly platform = process.platform,
  ) {}

  /** Runs a call that changes nothing, or returns the result of the same call made earlier. */
  ask(call: ProgramCall): Promise<ProgramResult> {
    const question = JSON.stringify(call);
    const answer = this.answers.get(question) ?? this.run(call);
    this.answers.set(question, answer);
    return answer;
  }

  /** As `ask`, but gives only the output, which is empty after a failure. */
  async outputOf(call: ProgramCall): Promise<string> {
    const result = await this.ask(call);
    return result.ok ? result.output : '';
  }
}

/** The file that a shell would run for `program` if its PATH were `folders`. */
export const findOnPath = (program: string, folders = ''): string | undefined =>
  folders
    .split(':')
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, program))
    .find((file) => statOf(file)?.isFile() && ((statOf(file)?.mode ?? 0) & 0o111) !== 0);
