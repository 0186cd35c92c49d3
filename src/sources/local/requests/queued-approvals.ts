// When a subagent's command is approved while another dialog is queued, no file changes until the command
// ends, and the row would go on naming it. But its shell appears among Claude Code's children.
import type { FactOf } from '../../../protocol/facts';
import type { LocalRow } from '../rows';
import { requestOnScreen } from '../state/activity';
import { requestIdOf } from './summaries';

export const LOOK_AT_QUEUE_MS = 400;

/** The shell gets the command in quotes of its own, and our line of it may be cut or masked. */
const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '');
const startOf = (detail = ''): string => lettersOf(detail.split(/[…•⏎]/)[0] ?? '');

/** Claude Code sets a shell up, and then has it `eval` the command. */
const isShellOf = ({ detail }: FactOf<'request'>, commandLine: string): boolean =>
  lettersOf(commandLine).includes(`eval${startOf(detail)}`);

interface Queue {
  onScreen: FactOf<'request'>;
  /** The children that can't be a newly approved command. Absent until the first look. */
  accountedFor?: Set<number>;
}

export class QueuedApprovals {
  private readonly approved = new Set<string>();
  private queues = new Map<number, Queue>();

  has(request: FactOf<'request'>): boolean {
    return this.approved.has(requestIdOf(request));
  }

  /** The processes whose children matter: those that show a command with another request behind it. */
  get pids(): number[] {
    return [...this.queues.keys()];
  }

  follow(rows: readonly LocalRow[]): void {
    const queues = rows.flatMap(({ place: { pid }, requests }): [number, Queue][] => {
      const onScreen = requests.length > 1 ? requestOnScreen(requests) : undefined;
      const isCommand = onScreen?.tool === 'Bash' && startOf(onScreen.detail) !== '';
      return pid && isCommand ? [[pid, { ...this.queues.get(pid), onScreen }]] : [];
    });
    this.queues = new Map(queues);
    if (rows.every(({ session }) => session.status === 'idle')) this.approved.clear();
  }

  /** True when the children show that the request on screen was approved. */
  observe(pid: number, children: ReadonlyMap<number, string>): boolean {
    const queue = this.queues.get(pid);
    if (!queue) return false;
    const known = (queue.accountedFor ??= new Set(children.keys()));
    const [shell] =
      [...children].find(([child, command]) => !known.has(child) && isShellOf(queue.onScreen, command)) ?? [];
    if (!shell) return false;
    known.add(shell);
    this.approved.add(requestIdOf(queue.onScreen));
    return true;
  }
}
