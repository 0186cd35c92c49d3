// Keeps reading a session's turn while its pane is open. A turn that has not changed is not sent again.
import type { Act } from '../../model/actions';
import { stateOf, type Session } from '../../model/session';
import type { Turn } from '../../model/turn';
import { REREAD_MS, type NoContent } from './request-reader';

export type TurnContent = { type: 'turn'; turn: Turn } | NoContent;

const SLOWEST_REREAD_MS = 3000;
/** A large turn that keeps changing is read less often. This rate is well within what a host may send. */
const CHARACTERS_PER_MS = 1000;
/** Roughly what a step or a diff's line takes besides its text. */
const CHARACTERS_PER_ITEM = 100;
const LARGE_TURN_CHARACTERS = 300_000;

function sizeInCharacters({ steps, files }: Turn): number {
  const texts = [
    ...steps.map((step) => (step.type === 'call' ? step.subject + step.output : step.text)),
    ...files.flatMap(({ lines }) => lines.map(({ text }) => text)),
  ];
  return texts.reduce((sum, text) => sum + text.length + CHARACTERS_PER_ITEM, 0);
}

export class TurnReader {
  private last?: TurnContent;
  private timer?: ReturnType<typeof setTimeout>;
  private waitMs = 0;
  private isReading = false;
  private isStopped = false;
  private notBefore = 0;

  /** `onChange` hears only of content that differs from the last. */
  constructor(
    private readonly act: Act,
    private session: Session,
    private readonly onChange: (content: TurnContent) => void,
  ) {
    void this.read();
  }

  /** Reads again as soon as it may, because the session has changed. */
  follow(session: Session): void {
    this.session = session;
    this.waitMs = 0;
    if (!this.isReading) this.scheduleRead();
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
  }

  private scheduleRead(): void {
    clearTimeout(this.timer);
    const waitMs = Math.max(this.waitMs, this.notBefore - performance.now());
    if (waitMs > 0) this.timer = setTimeout(() => void this.read(), waitMs);
    else void this.read();
  }

  private async read(): Promise<void> {
    const isWorking = stateOf(this.session) === 'thinking';
    this.waitMs = isWorking ? REREAD_MS : Math.min(this.waitMs + REREAD_MS, SLOWEST_REREAD_MS);
    this.isReading = true;
    const content = await this.readNewContent();
    const size = content?.type === 'turn' ? sizeInCharacters(content.turn) : 0;
    // Receiving a large turn and drawing it would together hold up the page, so keys get a chance in between.
    if (size > LARGE_TURN_CHARACTERS) await new Promise((resolve) => setTimeout(resolve));
    this.isReading = false;
    if (this.isStopped) return;

    this.notBefore = performance.now() + Math.floor(size / CHARACTERS_PER_MS);
    this.last = content ?? this.last;
    this.scheduleRead();
    if (content) this.onChange(content);
  }

  /** Undefined when nothing has changed. */
  private async readNewContent(): Promise<TurnContent | undefined> {
    const { last } = this;
    const knownVersion = last?.type === 'turn' ? last.turn.version : undefined;
    try {
      const turn = await this.act('readTurn', this.session.key, { knownVersion });
      if (turn === 'unchanged') return undefined;
      if (turn) return { type: 'turn', turn };
      return last?.type === 'nothing' ? undefined : { type: 'nothing' };
    } catch (error) {
      const { message } = error as Error;
      return last?.type === 'problem' && last.message === message ? undefined : { type: 'problem', message };
    }
  }
}
