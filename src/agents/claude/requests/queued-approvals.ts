// Detects approvals that no file shows. When the user approves a subagent's command while another dialog is queued, no
// file changes until the command ends, so the list would still show the command as waiting. We detect the approval by
// finding the command's shell among Claude Code's child processes.
import type { Process } from '../../../system/processes';
import { textAt } from '../formats/tool-input';
import type { ClaudeRow } from '../source/rows';
import { requestOnScreen } from '../state/waiting';
import type { FactOf } from '../store/facts';
import { readRequest } from '../store/request-file';

export const QUEUE_CHECK_INTERVAL_MS = 400;
/** `ps` tells a process's age only to the second. */
const AGE_ERROR_MS = 1000;

/**
 * Reduces a command to its letters and digits for comparing. The other characters can differ in a process's command
 * line, because of shell quoting, the escapes that `ps` prints, and the redirection that Claude Code adds.
 */
const lettersAndDigits = (command: string): string =>
  command.replace(/\\0\d\d|\/dev\/null|[^\p{L}\p{N}]/gu, '');

/**
 * Whether this command line is that of the shell that runs `command`. Claude Code starts such a shell with some set-up,
 * then `eval <command> && pwd -P …`, so the part between `eval` and `pwd` is compared.
 */
function isShellOf(command: string, commandLine: string): boolean {
  const evaluated = /\beval (.*?)(?:&& pwd -P [^&]*)?$/s.exec(commandLine)?.[1];
  return evaluated !== undefined && lettersAndDigits(evaluated) === lettersAndDigits(command);
}

/**
 * A request's fact, which the hook wrote to the session's state file, has the command as its `detail`. If that was
 * shortened (…) or masked (•), the whole command is read from the request's own file.
 */
const commandOf = ({ detail, token, pid }: FactOf<'request'>): string | undefined =>
  /[…•]/.test(detail ?? '') ? textAt(readRequest({ token, pid })?.input, 'command') : detail;

export class QueuedApprovals {
  /** The pid of the shell of each request that was found approved, by the request's token. */
  private readonly shells = new Map<string, number>();
  private onScreen = new Map<number, FactOf<'request'>>();

  has(request: FactOf<'request'>): boolean {
    return this.shells.has(request.token);
  }

  /** The Claude Code processes to check: each shows a dialog for a command, and has another request queued. */
  get pids(): number[] {
    return [...this.onScreen.keys()];
  }

  follow(rows: readonly ClaudeRow[]): void {
    this.onScreen = new Map(
      rows.flatMap(({ place: { pid }, requests }) => {
        const request = requests.length > 1 ? requestOnScreen(requests) : undefined;
        return pid && request?.tool === 'Bash' ? [[pid, request] as const] : [];
      }),
    );
    if (rows.every(({ session }) => session.status === 'idle')) this.shells.clear();
  }

  /** Looks among a process's children for the shell of the request on screen. Returns true, and remembers, if found. */
  observe(pid: number, children: readonly Pick<Process, 'pid' | 'startedAt' | 'commandLine'>[]): boolean {
    const request = this.onScreen.get(pid);
    const command = request && commandOf(request);
    if (!request || !command) return false;
    const taken = [...this.shells.values()];
    const shell = children.find(
      (child) =>
        !taken.includes(child.pid) &&
        child.startedAt > request.at - AGE_ERROR_MS &&
        isShellOf(command, child.commandLine),
    );
    if (shell) this.shells.set(request.token, shell.pid);
    return shell !== undefined;
  }
}
