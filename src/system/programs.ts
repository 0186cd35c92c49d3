import { execFile } from 'node:child_process';
import { homedir } from 'node:os';
import path from 'node:path';

export interface ProgramCall {
  program: string;
  args: string[];
  /** Where to look for the program besides the PATH. */
  folders?: string[];
  env?: Record<string, string>;
  cwd?: string;
  timeoutMs?: number;
}

export type Outcome = { ok: true; output: string } | { ok: false; error: string };

export type Run = (command: ProgramCall) => Promise<Outcome>;

const DEFAULT_TIMEOUT_MS = 5000;

/**
 * An app opened from Finder lacks the shell's PATH. Claude Code's variables must not reach a terminal or
 * an editor, whose sessions would then vanish from the registry.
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
export const run: Run = ({ program, args, folders, env, cwd, timeoutMs = DEFAULT_TIMEOUT_MS }) =>
  new Promise<Outcome>((resolve) => {
    const options = { env: { ...programEnvironment(process.env, folders), ...env }, cwd, timeout: timeoutMs };
    const child = execFile(program, args, { ...options, killSignal: 'SIGKILL' }, (error, stdout, stderr) => {
      if (!error) resolve({ ok: true, output: stdout.trim() });
      else if (error.code === 'ENOENT') resolve({ ok: false, error: `${program} was not found` });
      else if (error.killed) resolve({ ok: false, error: `${program} did not answer in time` });
      else resolve({ ok: false, error: stderr.trim() || `${program} failed` });
    });
    child.stdin?.end();
  }).catch(() => ({ ok: false, error: `${program} could not be started` }));
