// An MCP server can open a form in the middle of a call. No file and no hook tells of that, but the terminal's title does.
import { logFailure } from '../../../system/failure-log';
import { Machine } from '../../../system/programs';
import { terminalOfProcess, type Terminal } from '../../../terminals/terminal';
import { readTitle } from '../../../terminals/titles';
import { hasHadInputSince } from '../../../terminals/tty-times';
import type { Call } from '../rollout/rollout';
import type { CodexProcess } from '../terminals/processes';
import { runningTurn, type Thread } from '../thread';

/** The mark between the brackets blinks. */
const WAITING_TITLE = /^\[ . \] Action Required/;
/** The title has followed an answer by this long after it. */
const TITLE_DELAY_MS = 300;

/** A terminal whose thread is in a call that may open a form, and is not known to be waiting for anything else. */
export interface PossibleForm {
  process: CodexProcess;
  asker: Thread;
  call: Call;
  /** False when the terminal may be showing a side chat or a subagent, whose title would say nothing of this call. */
  showsOnlyAsker: boolean;
}

interface Followed extends PossibleForm {
  readAt: number;
  /** When the title was first seen to say that the terminal is waiting. */
  openedAt?: number;
}

export function findMcpCall(thread: Thread): Call | undefined {
  const turn = runningTurn(thread);
  // A script that has called an MCP tool can run on while the model waits for it in a later call.
  return turn?.calls.find(({ name, mayUseMcp }) => mayUseMcp || (name === 'wait' && turn.hasUsedMcp));
}

export class Forms {
  private followed = new Map<string, Followed>();
  private readonly terminals = new WeakMap<CodexProcess, Terminal>();
  private reading?: Promise<void>;

  constructor(private readonly onChange: () => void) {}

  /** Replaces what is followed, and returns the forms that are open. */
  update(possible: readonly PossibleForm[]): (PossibleForm & { openedAt: number })[] {
    this.followed = new Map(
      possible.map((form) => {
        const key = `${form.process.pid} ${form.call.id}`;
        const known = this.followed.get(key) ?? { readAt: Date.now() };
        return [key, Object.assign(known, form)];
      }),
    );
    return [...this.followed.values()].flatMap(({ openedAt, ...form }) =>
      openedAt ? [{ ...form, openedAt }] : [],
    );
  }

  /** Call this twice a second during a turn. */
  check(): void {
    void this.readTitles(({ readAt }) => Math.abs(Date.now() - readAt) >= TITLE_DELAY_MS);
  }

  async settled(): Promise<void> {
    await this.reading;
    await this.readTitles(() => true);
  }

  private readTitles(isDue: (form: Followed) => boolean): Promise<void> {
    const due = [...this.followed.values()].filter(isDue);
    if (due.length === 0) return Promise.resolve();
    const machine = new Machine();
    return (this.reading ??= Promise.all(due.map((form) => this.read(form, machine)))
      .then(() => undefined)
      .catch((error) => logFailure('app', error))
      .finally(() => (this.reading = undefined)));
  }

  private async read(form: Followed, machine: Machine): Promise<void> {
    const terminal = this.terminals.get(form.process) ?? (await terminalOfProcess(form.process.pid, machine));
    this.terminals.set(form.process, terminal);
    // An open form stays until its user types, so until then the terminal need not be asked.
    if (form.openedAt && !hasHadInputSince(terminal.tty, form.readAt - TITLE_DELAY_MS)) return;
    form.readAt = Date.now();
    const title = await readTitle(terminal, machine);
    const isWaiting = WAITING_TITLE.test(title ?? '');
    const isKnown = isWaiting || (title !== undefined && form.showsOnlyAsker);
    if (!isKnown || isWaiting === (form.openedAt !== undefined)) return;
    form.openedAt = isWaiting ? Date.now() : undefined;
    this.onChange();
  }
}
