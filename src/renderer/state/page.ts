// All that the page knows, and how it moves between the list, a pane and the settings. The components only draw it.
import { inListOrder, needsUser } from '../../model/list-order';
import { hasUnseenEnding, type Session } from '../../model/session';
import type { Bridge, Command, View } from '../../model/view';
import { KeyGate } from '../keys/key-gate';
import { sessionItemId, type Item } from '../list/items';
import type { Button } from './answer-form';
import { ListState } from './list-state';
import { Outbox } from './outbox';
import { PaneState } from './pane-state';

/** The operations that need the DOM. Tests replace them. */
export interface Screen {
  draw: () => void;
  focus: (field: 'filter' | 'message') => void;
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
    if (before.hasKeyboard && !view.hasKeyboard) this.keys.reset();
    this.list.follow(view.snapshot, view.hasMenuOpen);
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

  openPane(session: Session, isNext = false): void {
    this.closePane();
    this.list.stayOn(sessionItemId(session.key));
    this.pane = new PaneState(session, isNext, {
      act: this.bridge.act,
      outbox: this.outbox,
      onChange: () => this.changed(),
      onTargetLost: () => this.keys.loseTarget(),
    });
    if (isNext) this.keys.loseTarget();
    else this.outbox.clearReceipts();
  }

  closePane(): void {
    this.pane?.close();
    this.pane = undefined;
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

  /** After an answer, the session that has waited longest opens. */
  pressButton({ isEnabled, result }: Button): void {
    const { pane, outbox } = this;
    if (!isEnabled || pane?.content?.type !== 'request') return;
    if ('form' in result) return pane.fillIn(result.form);

    const { session, content } = pane;
    void outbox.answer(session, content.id, content.request, result.answer).then(() => this.changed());
    const next = this.sessionsNeedingUser().find(({ requests }) =>
      requests.some(({ id }) => !outbox.hasAnswered(id)),
    );
    if (next && next.key !== session.key) this.openPane(next, true);
  }

  /** After a reply, the next session that needs the user opens. */
  async sendReply(): Promise<void> {
    const { pane, outbox } = this;
    if (pane?.turn?.replying !== 'ready' || !pane.guard.hasSettled) return;
    const { session, turn } = pane;
    const draft = outbox.draftFor(session);
    if (draft.isSending || !draft.text.trim()) return;

    const delivery = await outbox.reply(session, turn.position);
    const isStillOpen = this.pane === pane;
    const isSent = delivery.status === 'confirmed';
    // An open pane says beside the draft why it was not sent.
    if (isSent || !isStillOpen) outbox.addReceipt(session, delivery);
    const next = this.sessionsNeedingUser().find(({ key }) => key !== session.key);
    if (isSent && isStillOpen && next) this.openPane(next, true);
    this.changed();
  }

  private sessionsNeedingUser(): Session[] {
    return inListOrder(this.view.snapshot.sessions).filter(
      (session) => needsUser(session) && !session.failureSeen,
    );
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
