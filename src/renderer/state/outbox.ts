// What the user says to sessions: drafts, answers and replies, and their outcomes. None of it is written to disk.
import type { Answer } from '../../model/answer';
import { unconfirmed, type Delivery } from '../../model/delivery';
import { stableIdOf, type FullRequest } from '../../model/request';
import type { Session } from '../../model/session';
import type { Bridge } from '../../model/view';
import { EMPTY_FORM, type Form } from './answer-form';

export interface Draft {
  text: string;
  isSending?: boolean;
  /** Set when sending failed or was not confirmed, which is why the draft was kept. */
  failure?: Delivery;
}

export interface Receipt {
  /** The host, the project and the session. */
  sessionName: string;
  /** The summary of the request that was answered, so that the receipt is not taken to be for the next one. */
  subject?: string;
  /** Undefined while the answer is being sent. */
  delivery?: Delivery;
}

/** Text that can no longer be sent, because what it was typed for has gone. */
export interface UnsentText {
  id: string;
  sessionName: string;
  /** A sentence that says why. */
  reason: string;
  text: string;
}

const sessionName = ({ host, project, title }: Session): string =>
  [host, project, title !== project && title].filter(Boolean).join(' · ');

const unknownOutcome = (error: Error): Delivery => unconfirmed(`It may not have arrived: ${error.message}`);

/** A row keeps its key through /clear and /resume, which give it another conversation and so another id. */
const draftKey = ({ key, id }: Session): string => `${key} ${id}`;

export class Outbox {
  /** The latest receipt comes last. An earlier one is kept only if it is pending or was not confirmed. */
  receipts: Receipt[] = [];
  /** Keyed by `draftKey`. */
  private readonly drafts = new Map<string, { session: Session; draft: Draft }>();
  /** Keyed by the request's stable id, because what was typed about a plan still holds when the plan is edited. */
  private readonly forms = new Map<string, { session: Session; form: Form }>();
  /** The stable ids of requests that were answered from here, which their sessions may list for a moment longer. */
  private readonly answered = new Set<string>();

  constructor(private readonly act: Bridge['act']) {}

  draftFor(session: Session): Draft {
    return this.drafts.get(draftKey(session))?.draft ?? { text: '' };
  }

  setDraft(session: Session, text: string): void {
    if (!this.draftFor(session).isSending) this.drafts.set(draftKey(session), { session, draft: { text } });
  }

  formFor(requestId: string): Form {
    return this.forms.get(stableIdOf(requestId))?.form ?? EMPTY_FORM;
  }

  setForm(session: Session, requestId: string, form: Form): void {
    this.forms.set(stableIdOf(requestId), { session, form });
  }

  /** What was typed for a request or a conversation that none of these sessions has, and is not being sent. */
  unsentTexts(sessions: readonly Session[]): UnsentText[] {
    const conversations = sessions.map(draftKey);
    const requestIds = sessions.flatMap(({ requests }) => requests.map(({ id }) => stableIdOf(id)));
    const ofRequests = [...this.forms]
      .filter(([id]) => !requestIds.includes(id) && !this.answered.has(id))
      .map(([id, { session, form }]) => ({
        id,
        sessionName: sessionName(session),
        reason: 'The request closed, and you had typed:',
        text: form.entries.flatMap(({ typed }) => typed || []).join('\n'),
      }));
    const ofConversations = [...this.drafts]
      .filter(([id, { draft }]) => !conversations.includes(id) && !draft.isSending)
      .map(([id, { session, draft }]) => ({
        id,
        sessionName: sessionName(session),
        reason: 'The conversation ended, and you had typed:',
        text: draft.text,
      }));
    return [...ofRequests, ...ofConversations].filter(({ text }) => text.trim());
  }

  /** Takes the id of an unsent text. */
  discard(id: string): void {
    this.forms.delete(id);
    this.drafts.delete(id);
  }

  hasAnswered(requestId: string): boolean {
    return this.answered.has(stableIdOf(requestId));
  }

  /** Drops the finished receipts when the list closes. Drafts stay. */
  clearReceipts(): void {
    this.receipts = this.receipts.filter(({ delivery }) => !delivery);
  }

  async answer(session: Session, requestId: string, shown: FullRequest, answer: Answer): Promise<Delivery> {
    const receipt = this.addReceipt(session);
    receipt.subject = session.requests.find(({ id }) => id === requestId)?.summary;
    this.answered.add(stableIdOf(requestId));
    receipt.delivery = await this.act('answer', session.key, { requestId, answer }, shown).catch(
      unknownOutcome,
    );
    // After an answer that may not have counted, the request can be read again, with its form as it was.
    if (receipt.delivery.status === 'confirmed') this.forms.delete(stableIdOf(requestId));
    else this.answered.delete(stableIdOf(requestId));
    return receipt.delivery;
  }

  /** The draft is deleted only once the agent has confirmed the message. */
  async reply(session: Session, position: string): Promise<Delivery> {
    const conversation = draftKey(session);
    const { text } = this.draftFor(session);
    this.drafts.set(conversation, { session, draft: { text, isSending: true } });
    const delivery = await this.act('reply', session.key, { position, text }).catch(unknownOutcome);
    if (delivery.status === 'confirmed') this.drafts.delete(conversation);
    else this.drafts.set(conversation, { session, draft: { text, failure: delivery } });
    return delivery;
  }

  addReceipt(session: Session, delivery?: Delivery): Receipt {
    const receipt: Receipt = { sessionName: sessionName(session), delivery };
    const worthKeeping = this.receipts.filter((earlier) => earlier.delivery?.status !== 'confirmed');
    this.receipts = [...worthKeeping, receipt];
    return receipt;
  }
}
