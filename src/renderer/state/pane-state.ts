// The state of the pane, which shows one session. A pane never switches to another session by itself.
import type { Act } from '../../model/actions';
import type { RequestSummary } from '../../model/request';
import type { Session } from '../../model/session';
import type { Turn } from '../../model/turn';
import { answerControls, currentEntry, EMPTY_FORM, withEntry, type Controls, type Form } from './answer-form';
import { Guard } from './guard';
import type { Outbox } from './outbox';
import { RequestReader, type RequestContent } from './request-reader';
import { TurnReader, type TurnContent } from './turn-reader';

type Content = RequestContent | TurnContent;

interface Dependencies {
  act: Act;
  outbox: Outbox;
  onChange: () => void;
  /** Called when the request or conversation that the user may have been typing for is no longer on screen. */
  onTargetLost: () => void;
}

/**
 * Names what typed text would be sent to. A request whose wording changes is still the same target, and so is a
 * turn that grows while no reply can be sent.
 */
function typingTarget(content?: Content): string | undefined {
  if (content?.type !== 'turn') return content?.type;
  const { replying, position, id } = content.turn;
  return `${replying} ${replying === 'ready' ? position : id}`;
}

export class PaneState {
  /** Undefined while the content is being loaded. */
  content?: Content;
  requestId?: string;
  /** The turn that led to the request on screen. It is read once the request has been. */
  turnSoFar?: Turn;
  readonly guard: Guard;
  hasEnded = false;
  /** The request that was on screen closed without an answer from here. */
  hasRequestClosed = false;
  /** How often the request, question or conversation on screen was replaced. The field loses focus each time. */
  contentChangeCount = 0;
  private requestReader?: RequestReader;
  private turnReader?: TurnReader;

  /** `isNext` is true when the pane opened by itself, after an answer or a reply to another session. */
  constructor(
    public session: Session,
    readonly isNext: boolean,
    private readonly dependencies: Dependencies,
  ) {
    this.guard = new Guard(dependencies.onChange);
    this.requestId = this.requests[0]?.id;
    this.startReading();
  }

  get requests(): RequestSummary[] {
    return this.hasEnded
      ? []
      : this.session.requests.filter(({ id }) => !this.dependencies.outbox.hasAnswered(id));
  }

  get form(): Form {
    return this.requestId ? this.dependencies.outbox.formFor(this.requestId) : EMPTY_FORM;
  }

  /** What is in the field under the request. */
  get typed(): string {
    return currentEntry(this.form).typed;
  }

  /** The turn, while no request is on screen. */
  get turn(): Turn | undefined {
    return this.content?.type === 'turn' ? this.content.turn : undefined;
  }

  /** Undefined unless a request is on screen that can be answered from here. */
  get controls(): Controls | undefined {
    const { content, form, guard } = this;
    const isReady = content?.type === 'request' && content.request.answering === 'ready';
    return isReady ? answerControls(content.request, form, guard) : undefined;
  }

  /** Typing moves the focus to the field only in a conversation that the user chose to open. */
  get focusesFieldOnTyping(): boolean {
    return !this.isNext && this.contentChangeCount === 0 && !!this.turn;
  }

  /** Takes the session as it is now, or nothing when it has ended. */
  follow(session: Session | undefined): void {
    const isSame = session
      ? !this.hasEnded && JSON.stringify(session) === JSON.stringify(this.session)
      : this.hasEnded;
    const isOtherConversation = !!session && session.id !== this.session.id;
    this.hasEnded = !session;
    this.session = session ?? this.session;
    const { requests, requestId } = this;
    const nextId = (requests.find(({ id }) => id === requestId) ?? requests[0])?.id;
    if (nextId !== requestId) {
      this.hasRequestClosed = !!requestId && !this.dependencies.outbox.hasAnswered(requestId);
      this.switchToRequest(nextId);
    } else if (isOtherConversation) this.switchToRequest(requestId);
    else if (!isSame) {
      this.requestReader?.readNow();
      this.turnReader?.follow(this.session);
    }
  }

  showNextRequest(): void {
    const { requests } = this;
    const at = requests.findIndex(({ id }) => id === this.requestId);
    this.hasRequestClosed = false;
    this.switchToRequest(requests[(at + 1) % requests.length]?.id);
  }

  type(typed: string): void {
    this.fillIn(withEntry(this.form, { typed }));
  }

  fillIn(form: Form): void {
    // The user has to read the next question too, so the guard starts again.
    if (form.step !== this.form.step) {
      this.guard.restart();
      this.loseTarget();
    }
    if (this.requestId) this.dependencies.outbox.setForm(this.requestId, form);
  }

  close(): void {
    this.requestReader?.stop();
    this.turnReader?.stop();
    this.requestReader = this.turnReader = undefined;
    this.guard.restart();
  }

  private switchToRequest(requestId: string | undefined): void {
    this.close();
    this.requestId = requestId;
    this.content = this.turnSoFar = undefined;
    this.loseTarget();
    this.startReading();
  }

  private startReading(): void {
    const { act, onChange } = this.dependencies;
    if (!this.requestId) {
      this.turnReader = new TurnReader(act, this.session, (content) => this.show(content));
      return;
    }
    this.requestReader = new RequestReader(act, this.session.key, this.requestId, (content) => {
      // A change in the turn is no change in the request, so it doesn't restart the guard.
      this.turnReader ??= new TurnReader(act, this.session, (read) => {
        if (read.type === 'turn') this.turnSoFar = read.turn;
        onChange();
      });
      this.show(content);
    });
  }

  private show(content: Content): void {
    if (this.content && typingTarget(this.content) !== typingTarget(content)) this.loseTarget();
    this.content = content;
    this.guard.restart();
    this.dependencies.onChange();
  }

  private loseTarget(): void {
    this.contentChangeCount++;
    this.dependencies.onTargetLost();
  }
}
