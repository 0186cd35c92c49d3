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

/** A key or a click that did nothing, which the pane then explains. */
type IgnoredInput =
  | 'typing'
  /** A button that is unavailable, pressed by a click or by its key. */
  | 'button'
  | 'no-such-button'
  /** A button that was pressed in a text's first half second. */
  | 'too-soon'
  | 'space'
  | 'empty-return'
  | 'first-return';

type Content = RequestContent | TurnContent;

/**
 * How long an answered request stays on screen while its session still waits. Claude Code opens its queued dialogs
 * one at a time, and each takes about a second to be reported in full.
 */
export const NEXT_REQUEST_TIMEOUT_MS = 2000;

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
  /** What became of the request that was on screen before. `closed` means that it was not answered from here. */
  lastRequest?: 'answered' | 'closed';
  /** The latest input that did nothing. The pane says why. */
  ignoredInput?: IgnoredInput;
  /**
   * True when typing, and not Return or a click, moved the keyboard to the field. Return then answers a request only at
   * its second press, since "y" and Return, typed as in a terminal, would deny it.
   */
  hasStrayText = false;
  /** How often the request, question or conversation on screen was replaced. The field loses focus each time. */
  contentChangeCount = 0;
  /** True when typing may be meant for something other than what is on screen, so that it must not move the focus. */
  isTypingInDoubt: boolean;
  /** Set while the request on screen has been answered, and its session has nothing new to show yet. */
  private answered?: { form: Form; timer: ReturnType<typeof setTimeout>; hasTimedOut?: boolean };
  private requestReader?: RequestReader;
  private turnReader?: TurnReader;

  /** `isNext` is true when the pane opened by itself, after an answer or a reply to another session. */
  constructor(
    public session: Session,
    readonly isNext: boolean,
    private readonly dependencies: Dependencies,
    requestId?: string,
  ) {
    this.guard = new Guard(dependencies.onChange);
    this.isTypingInDoubt = isNext;
    this.requestId = requestId ?? this.firstRequest?.id;
    this.startReading();
  }

  get requests(): RequestSummary[] {
    return this.hasEnded
      ? []
      : this.session.requests.filter(({ id }) => !this.dependencies.outbox.hasAnswered(id));
  }

  /** The summary of the request on screen. */
  get request(): RequestSummary | undefined {
    return this.session.requests.find(({ id }) => id === this.requestId);
  }

  get isAnswered(): boolean {
    return !!this.answered;
  }

  get form(): Form {
    if (this.answered) return this.answered.form;
    return this.requestId ? this.dependencies.outbox.formFor(this.requestId) : EMPTY_FORM;
  }

  /** What is in the field: a message for the request, or else the reply. */
  get typed(): string {
    return this.requestId
      ? currentEntry(this.form).typed
      : this.dependencies.outbox.draftFor(this.session).text;
  }

  /** The field is locked while its text is being sent. A reply's draft keeps its field even when it can't be sent. */
  get field(): 'open' | 'locked' | 'none' {
    if (this.requestId) return !this.controls ? 'none' : this.answered ? 'locked' : 'open';
    if (this.dependencies.outbox.draftFor(this.session).isSending) return 'locked';
    return this.typed || this.turn?.replying === 'ready' ? 'open' : 'none';
  }

  /** The turn, while no request is on screen. */
  get turn(): Turn | undefined {
    return this.content?.type === 'turn' ? this.content.turn : undefined;
  }

  /** Undefined unless a request is on screen that can be answered from here. */
  get controls(): Controls | undefined {
    const { content, form } = this;
    const guard = this.answered ? { hasSettled: false, hasBeenRead: false } : this.guard;
    const isReady = content?.type === 'request' && content.request.answering === 'ready';
    return isReady ? answerControls(content.request, form, guard) : undefined;
  }

  /** Takes the session as it is now, or nothing when it has ended. */
  follow(session: Session | undefined): void {
    const isSame = session
      ? !this.hasEnded && JSON.stringify(session) === JSON.stringify(this.session)
      : this.hasEnded;
    const isOtherConversation = !!session && session.id !== this.session.id;
    const [shown, hasUnsentText] = [this.request, this.hasUnsentText];
    this.hasEnded = !session;
    this.session = session ?? this.session;
    if (!isOtherConversation && this.isAwaitingNextRequest) return;

    const nextId = (this.requests.find(({ id }) => id === this.requestId) ?? this.firstRequest)?.id;
    if (nextId !== this.requestId || isOtherConversation || this.answered) {
      if (this.answered) this.lastRequest = nextId === this.requestId ? undefined : 'answered';
      // A dialog is first reported as one of the kind `other`, and then replaced by the request itself.
      else if (shown?.kind !== 'other')
        this.lastRequest = shown && nextId !== shown.id ? 'closed' : undefined;
      this.isTypingInDoubt ||= isOtherConversation || hasUnsentText;
      this.switchToRequest(nextId);
    } else if (!isSame) {
      this.requestReader?.readNow();
      this.turnReader?.follow(this.session);
    }
  }

  showNextRequest(): void {
    const { requests } = this;
    const at = requests.findIndex(({ id }) => id === this.requestId);
    this.lastRequest = undefined;
    this.switchToRequest(requests[(at + 1) % requests.length]?.id);
  }

  noteFieldFocused(): void {
    this.hasStrayText = false;
    this.ignoredInput = undefined;
  }

  type(typed: string): void {
    if (this.field !== 'open') return;
    this.isTypingInDoubt = false;
    this.ignoredInput = undefined;
    if (this.requestId) this.fillIn(withEntry(this.form, { typed }));
    else this.dependencies.outbox.setDraft(this.session, typed);
  }

  /** Keeps the request on screen, with its buttons disabled, until the session shows what comes next. */
  noteAnswered(): void {
    this.stopReading();
    this.isTypingInDoubt = false;
    this.ignoredInput = undefined;
    const timer = setTimeout(() => {
      if (this.answered) this.answered.hasTimedOut = true;
      this.dependencies.onChange();
    }, NEXT_REQUEST_TIMEOUT_MS);
    this.answered = { form: this.form, timer };
  }

  fillIn(form: Form): void {
    this.ignoredInput = undefined;
    // The user has to read the next question too, so the guard starts again.
    if (form.step !== this.form.step) {
      this.guard.restart();
      this.loseTarget();
    }
    if (this.requestId) this.dependencies.outbox.setForm(this.session, this.requestId, form);
  }

  close(): void {
    this.stopReading();
    clearTimeout(this.answered?.timer);
    this.answered = undefined;
    this.guard.restart();
  }

  /** A request that can be answered from here comes before one that can't. */
  private get firstRequest(): RequestSummary | undefined {
    return this.requests.find(({ answerable }) => answerable) ?? this.requests[0];
  }

  private get hasUnsentText(): boolean {
    return !!this.typed && this.field !== 'locked';
  }

  private get isAwaitingNextRequest(): boolean {
    const isStillWaiting = !this.hasEnded && this.session.status === 'permission';
    return !!this.answered && !this.answered.hasTimedOut && isStillWaiting && !this.firstRequest?.answerable;
  }

  private stopReading(): void {
    this.requestReader?.stop();
    this.turnReader?.stop();
    this.requestReader = this.turnReader = undefined;
  }

  private switchToRequest(requestId: string | undefined): void {
    this.close();
    this.requestId = requestId;
    this.content = this.turnSoFar = this.ignoredInput = undefined;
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
    if (this.content && typingTarget(this.content) !== typingTarget(content)) {
      this.isTypingInDoubt ||= this.hasUnsentText;
      this.loseTarget();
    }
    this.content = content;
    this.guard.restart();
    this.dependencies.onChange();
  }

  private loseTarget(): void {
    this.contentChangeCount++;
    this.dependencies.onTargetLost();
  }
}
