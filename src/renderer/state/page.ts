// All that the page knows, and how it moves between the list, a pane and the settings. The components only draw it.
import { hasUnseenEnding, type Session } from '../../model/session';
import type { Bridge, Command, View } from '../../model/view';
import { KeyGate } from '../keys/key-gate';
import { sessionItemId, type Item } from '../list/items';
import type { Button } from './answer-form';
import { ListState } from './list-state';
import { Outbox, type UnsentText } from './outbox';
import { PaneState } from './pane-state';
import { canBeActedOn, needsInOrder, needsOf, SteppingOrder, type Need } from './session-order';

/** The operations that need the DOM. Tests replace them. */
export interface Screen {
  draw: () => void;
  /** Does nothing if the focus is already inside that element. */
  focus: (id: 'filter' | 'message' | 'text') => void;
  /** Scrolls that element into sight, and returns where a menu for that element should open. */
  reveal: (id: string) => { x: number; y: number };
}

/** What the components of a pane are given. */
export interface PaneProps {
  page: Page;
  pane: PaneState;
}

export class Page {
  readonly keys = new KeyGate();
  readonly outbox: Outbox;
  list: ListState;
  pane?: PaneState;
  showsSettings = false;
  /** The ids of the needs that the user has passed over. These never open by themselves. */
  private readonly passedOver = new Set<string>();
  private steppingOrder = new SteppingOrder();
  private lastMarkedRead?: string;

  constructor(
    public view: View,
    private readonly bridge: Pick<Bridge, 'send' | 'act'>,
    readonly screen: Screen,
  ) {
    this.outbox = new Outbox(bridge.act);
    this.list = new ListState(view.snapshot);
    this.resetToOpeningView();
  }

  follow(view: View): void {
    const before = this.view;
    this.view = view;
    if (view.isOpen !== before.isOpen || view.lastOpen.count !== before.lastOpen.count)
      this.resetToOpeningView();
    if (before.sample && !view.sample) this.outbox.clearReceipts();
    if (before.hasKeyboard && !view.hasKeyboard) this.keys.reset();
    this.list.follow(view.snapshot, view.hasMenuOpen);
    this.steppingOrder.add(this.listedSessions);
    this.changed();
  }

  /** Makes a change, and draws it. */
  change(work: () => void): void {
    work();
    this.changed();
  }

  /** Sends a command that moves the keyboard to another window, but only once all keys are up. */
  leave(...command: Command): void {
    this.keys.afterKeys(() => this.bridge.send(...command));
  }

  activate(item: Item | undefined): void {
    if (item?.type === 'fold') this.list.toggleFold(item);
    if (item?.type === 'ended') this.bridge.send('copyResumeCommand', item.session.id, item.session.host);
    if (item?.type === 'session' && !item.hasEnded) this.leave('goTo', item.session.key);
  }

  openPane(session: Session): void {
    this.closePane();
    this.outbox.clearReceipts();
    this.steppingOrder = new SteppingOrder();
    this.steppingOrder.add([...this.listedSessions, session]);
    this.showPane(session);
  }

  closePane(): void {
    const { pane } = this;
    // A user who skims through the panes before answering has not turned down what can be answered from here.
    const needs = pane ? needsOf(pane.session).filter((need) => pane.isNext || !canBeActedOn(need)) : [];
    for (const { id } of needs) this.passedOver.add(id);
    pane?.close();
    this.pane = undefined;
  }

  /** The session before (-1) or after (1) the one whose pane is open. */
  neighbour(direction: -1 | 1): Session | undefined {
    const { pane, view } = this;
    return pane && this.steppingOrder.neighbour(pane.session.key, direction, view.snapshot.sessions);
  }

  step(direction: -1 | 1): void {
    const session = this.neighbour(direction);
    if (!session) return;
    this.closePane();
    this.showPane(session);
  }

  /** The pane of a session that has ended still shows its draft in the field. */
  get unsentTexts(): UnsentText[] {
    const { pane, view } = this;
    // While the sample request is open, the real sessions are only hidden from the page.
    if (view.sample) return [];
    return this.outbox.unsentTexts([
      ...view.snapshot.sessions,
      ...(pane?.hasEnded ? [{ ...pane.session, requests: [] }] : []),
    ]);
  }

  copy(text: string): void {
    this.bridge.send('copyText', text);
  }

  /** Adds words, such as a place in a file, to the end of the reply, and moves the keyboard there. */
  addToReply(words: string): void {
    const { pane, outbox } = this;
    if (!pane) return;
    const { text } = outbox.draftFor(pane.session);
    this.change(() => outbox.setDraft(pane.session, `${text}${/\S$/.test(text) ? '\n' : ''}${words} `));
    this.screen.focus('message');
  }

  /** After an answer, the next request opens. */
  pressButton({ isEnabled, result }: Button): void {
    const { pane, outbox } = this;
    if (pane && !isEnabled) pane.ignoredInput = pane.guard.hasSettled ? 'button' : 'too-soon';
    if (!isEnabled || pane?.content?.type !== 'request' || pane.isAnswered) return;
    if ('form' in result) return pane.fillIn(result.form);

    const { session, content } = pane;
    void outbox.answer(session, content.id, content.request, result.answer).then(() => this.changed());
    pane.noteAnswered();
    const next = this.nextNeed(({ request }) => !!request && !outbox.hasAnswered(request.id));
    if (next && next.session.key !== session.key) this.showPane(next.session, next);
  }

  /** After a reply, the next session that needs the user opens. */
  async sendReply(): Promise<void> {
    const { pane, outbox } = this;
    if (pane?.turn?.replying !== 'ready') return;
    const { session, turn, guard } = pane;
    const draft = outbox.draftFor(session);
    if (draft.isSending || !draft.text.trim()) return;
    pane.ignoredInput = guard.hasSettled ? undefined : 'too-soon';
    if (!guard.hasSettled) return;

    const delivery = await outbox.reply(session, turn.position);
    const isStillOpen = this.pane === pane;
    const isSent = delivery.status === 'confirmed';
    // An open pane says beside the draft why it was not sent.
    if (isSent || !isStillOpen) outbox.addReceipt(session, delivery);
    const next = this.nextNeed(
      (need) => need.session.key !== session.key && !(need.request && outbox.hasAnswered(need.request.id)),
    );
    // The session may already be asking something in return, and then its pane stays.
    if (isSent && isStillOpen && !pane.requestId && next) this.showPane(next.session, next);
    this.changed();
  }

  private nextNeed(isWanted: (need: Need) => boolean): Need | undefined {
    return needsInOrder(this.view.snapshot.sessions).find(
      (need) => isWanted(need) && !this.passedOver.has(need.id),
    );
  }

  /** `need` is given when the pane opens by itself, after an answer or a reply to another session. */
  private showPane(session: Session, need?: Need): void {
    this.pane?.close();
    this.list.stayOn(sessionItemId(session.key));
    this.steppingOrder.add([session]);
    const dependencies = {
      act: this.bridge.act,
      outbox: this.outbox,
      onChange: () => this.changed(),
      onTargetLost: () => this.keys.loseTarget(),
    };
    this.pane = new PaneState(session, !!need, dependencies, need?.request?.id);
    if (need) this.keys.loseTarget();
  }

  private get listedSessions(): Session[] {
    return this.list.items.flatMap((item) => (item.type === 'session' ? item.session : []));
  }

  private sessionWith(key: string | undefined): Session | undefined {
    return this.view.snapshot.sessions.find((session) => session.key === key);
  }

  private resetToOpeningView(): void {
    const { snapshot, isOpen, lastOpen } = this.view;
    const shows = isOpen ? lastOpen.shows : 'sessions';
    this.keys.reset();
    this.closePane();
    if (!isOpen) this.outbox.clearReceipts();
    this.list = new ListState(snapshot, shows === 'ended' ? ['ended'] : []);
    this.showsSettings = shows === 'settings';
    const session = isOpen && this.sessionWith(lastOpen.sessionKey);
    if (session) this.openPane(session);
  }

  private changed(): void {
    this.pane?.follow(this.sessionWith(this.pane.session.key));
    this.markShownAsRead();
    this.screen.draw();
  }

  /** A pinned pane can stay open while the user works elsewhere, and then nobody has read it. */
  private markShownAsRead(): void {
    const { pane, view } = this;
    if (!pane?.content || pane.content.type === 'problem' || !view.hasKeyboard) return;
    const { key, since } = pane.session;
    const result = `${key}@${since}`;
    if (!hasUnseenEnding(pane.session) || result === this.lastMarkedRead) return;
    this.lastMarkedRead = result;
    this.bridge.act('markRead', key, { how: 'visit' }).catch(() => (this.lastMarkedRead = undefined));
  }
}
