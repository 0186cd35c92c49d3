// The state of the pane, which shows one session. A pane never switches to another session by itself.
import type { Act } from '../../model/actions';
import type { Conversation } from '../../model/conversation';
import type { RequestSummary } from '../../model/request';
import type { Session } from '../../model/session';
import { answerControls, currentEntry, EMPTY_FORM, withEntry, type Controls, type Form } from './answer-form';
import { Guard } from './guard';
import type { Outbox } from './outbox';
import { PaneReader, type Content } from './pane-reader';

interface Dependencies {
  act: Act;
  outbox: Outbox;
  onChange: () => void;
  /** Called when the request or conversation that the user may have been typing for is no longer on screen. */
  onTargetLost: () => void;
}

/** Names what typed text would be sent to. A request whose wording changes is still the same target. */
const typingTarget = (content?: Content): string | undefined =>
  content?.type === 'conversation'
    ? `${content.conversation.position} ${content.conversation.replying}`
    : content?.type;

export class PaneState {
  /** Undefined while the content is being loaded. */
  content?: Content;
  requestId?: string;
  readonly guard: Guard;
  hasEnded = false;
  /** The request that was on screen closed without an answer from here. */
  hasRequestClosed = false;
  /** How often the request, question or conversation on screen was replaced. The field loses focus each time. */
  contentChangeCount = 0;
  private readonly reader: PaneReader;

  /** `isNext` is true when the pane opened by itself, after an answer or a reply to another session. */
  constructor(
    public session: Session,
    readonly isNext: boolean,
    private readonly dependencies: Dependencies,
  ) {
    this.guard = new Guard(dependencies.onChange);
    this.reader = new PaneReader(dependencies.act, (content) => this.show(content));
    this.requestId = this.requests[0]?.id;
    this.reader.follow(session, this.requestId);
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

  get conversation(): Conversation | undefined {
    return this.content?.type === 'conversation' ? this.content.conversation : undefined;
  }

  /** Undefined unless a request is on screen that can be answered from here. */
  get controls(): Controls | undefined {
    const { content, form, guard } = this;
    const isReady = content?.type === 'request' && content.request.answering === 'ready';
    return isReady ? answerControls(content.request, form, guard) : undefined;
  }

  /** Typing moves the focus to the field only in a conversation that the user chose to open. */
  get focusesFieldOnTyping(): boolean {
    return !this.isNext && this.contentChangeCount === 0 && !!this.conversation;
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
    else if (!isSame) this.reader.follow(this.session, requestId);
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
    this.reader.stop();
    this.guard.restart();
  }

  private switchToRequest(requestId: string | undefined): void {
    this.close();
    this.requestId = requestId;
    this.content = undefined;
    this.loseTarget();
    this.reader.follow(this.session, requestId);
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
