// One session, open for reading. It never turns into another session by itself.
import type { Act } from '../../model/actions';
import type { Conversation } from '../../model/conversation';
import type { RequestSummary } from '../../model/request';
import type { Session } from '../../model/session';
import { controlsOf, currentEntry, EMPTY_FORM, withEntry, type Controls, type Form } from './answer-form';
import { Guard } from './guard';
import type { Outbox } from './outbox';
import { PaneReader, type Content } from './pane-reader';

interface Surroundings {
  act: Act;
  outbox: Outbox;
  onChange: () => void;
  /** What the user may have been typing at has gone. */
  onTargetLost: () => void;
}

/** What typing would be addressed to. A reworded request is still the same one. */
const targetOf = (content?: Content): string | undefined =>
  content?.type === 'conversation'
    ? `${content.conversation.position} ${content.conversation.replying}`
    : content?.type;

export class PaneState {
  /** Undefined while it is being read. */
  content?: Content;
  requestId?: string;
  readonly guard: Guard;
  hasEnded = false;
  /** The request that was on screen closed without an answer from here. */
  hasRequestClosed = false;
  /** Counts the times that what was on screen gave way. The field loses the keyboard at each. */
  turnovers = 0;
  private readonly reader: PaneReader;

  /** `isNext`: it opened by itself, after an answer or a reply to another session. */
  constructor(
    public session: Session,
    readonly isNext: boolean,
    private readonly around: Surroundings,
  ) {
    this.guard = new Guard(around.onChange);
    this.reader = new PaneReader(around.act, (content) => this.show(content));
    this.requestId = this.requests[0]?.id;
    this.reader.follow(session, this.requestId);
  }

  get requests(): RequestSummary[] {
    return this.hasEnded ? [] : this.session.requests.filter(({ id }) => !this.around.outbox.hasAnswered(id));
  }

  get form(): Form {
    return this.requestId ? this.around.outbox.formFor(this.requestId) : EMPTY_FORM;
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
    return isReady ? controlsOf(content.request, form, guard) : undefined;
  }

  /** Whether typing may find the field by itself: only in a conversation that the user chose to open. */
  get invitesTyping(): boolean {
    return !this.isNext && this.turnovers === 0 && !!this.conversation;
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
      this.hasRequestClosed = !!requestId && !this.around.outbox.hasAnswered(requestId);
      this.turnTo(nextId);
    } else if (isOtherConversation) this.turnTo(requestId);
    else if (!isSame) this.reader.follow(this.session, requestId);
  }

  showNextRequest(): void {
    const { requests } = this;
    const at = requests.findIndex(({ id }) => id === this.requestId);
    this.hasRequestClosed = false;
    this.turnTo(requests[(at + 1) % requests.length]?.id);
  }

  type(typed: string): void {
    this.fillIn(withEntry(this.form, { typed }));
  }

  fillIn(form: Form): void {
    // Another question is another text to read.
    if (form.step !== this.form.step) {
      this.guard.restart();
      this.loseTarget();
    }
    if (this.requestId) this.around.outbox.setForm(this.requestId, form);
  }

  close(): void {
    this.reader.stop();
    this.guard.restart();
  }

  private turnTo(requestId: string | undefined): void {
    this.close();
    this.requestId = requestId;
    this.content = undefined;
    this.loseTarget();
    this.reader.follow(this.session, requestId);
  }

  private show(content: Content): void {
    if (this.content && targetOf(this.content) !== targetOf(content)) this.loseTarget();
    this.content = content;
    this.guard.restart();
    this.around.onChange();
  }

  private loseTarget(): void {
    this.turnovers++;
    this.around.onTargetLost();
  }
}
