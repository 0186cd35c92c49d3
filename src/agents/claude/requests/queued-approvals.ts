// When a subagent's command is approved while another dialog is queued, no file changes until the command
// ends, and the row would go on naming it. But its shell appears among Claude Code's children.
import type { Process } from '../../../system/processes';
import { textAt } from '../formats/tool-input';
import type { ClaudeRow } from '../source/rows';
import { requestOnScreen } from '../state/waiting';
import type { FactOf } from '../store/facts';
import { readRequest } from '../store/request-file';

export const LOOK_AT_QUEUE_MS = 400;
/** `ps` tells a process's age only to the second. */
const AGE_ERROR_MS = 1000;

/**
 * Reduces a command to its letters and digits, because quoting, `ps`'s escapes and Claude Code's redirection change
 * the rest.
 */
const wordsOf = (command: string): string => command.replace(/\\0\d\d|\/dev\/null|[^\p{L}\p{N}]/gu, '');

/** Claude Code sets a shell up, has it `eval` the command, and then asks it for its `pwd`. */
function isShellOf(command: string, commandLine: string): boolean {
  const evaluated = /\beval (.*?)(?:&& pwd -P [^&]*)?$/s.exec(commandLine)?.[1];
  return evaluated !== undefined && wordsOf(evaluated) === wordsOf(command);
}

/** The fact's line is the whole command, unless it was cut or masked. */
const commandOf = ({ detail, token, pid }: FactOf<'request'>): string | undefined =>
  /[…•]/.test(detail ?? '') ? textAt(readRequest({ token, pid })?.input, 'command') : detail;

export class QueuedApprovals {
  /** The shell of each request that was found approved, by the request's id. */
  private readonly shells = new Map<string, number>();
  private onScreen = new Map<number, FactOf<'request'>>();

  has(request: FactOf<'request'>): boolean {
    return this.shells.has(request.token);
  }

  /** The processes whose children matter: those that show a command with another request behind it. */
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

  /** True when the children show that the request on screen was approved. */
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
