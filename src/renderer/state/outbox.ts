// What the user says to sessions: drafts, answers and replies, and what came of them. It is never stored.
import type { Answer } from '../../model/answer';
import { unconfirmed, type Delivery } from '../../model/delivery';
import { stableIdOf, type FullRequest } from '../../model/request';
import type { Session } from '../../model/session';
import type { Bridge } from '../../model/view';
import { EMPTY_FORM, type Form } from './answer-form';

export interface Draft {
  text: string;
  isSending?: boolean;
  /** Why it is still here after it was sent. */
  failure?: Delivery;
}

export interface Receipt {
  /** The host, the project and the session. */
  whose: string;
  /** Undefined while it is on its way. */
  delivery?: Delivery;
}

const whose = ({ host, project, title }: Session): string =>
  [host, project, title !== project && title].filter(Boolean).join(' · ');

const unknownFate = (error: Error): Delivery => unconfirmed(`It may not have arrived: ${error.message}`);

/** A row keeps its key through /clear and /resume, which give it another conversation and so another id. */
const conversationOf = ({ key, id }: Session): string => `${key} ${id}`;

export class Outbox {
  /** The latest, after any earlier ones that may still turn out badly, or have. */
  receipts: Receipt[] = [];
  /** By conversation. */
  private readonly drafts = new Map<string, Draft>();
  /** By stable id, because what was typed about a plan still holds when the plan is edited. */
  private readonly forms = new Map<string, Form>();
  /** The stable ids of requests that were answered from here, which their sessions may list for a moment longer. */
  private readonly answered = new Set<string>();

  constructor(private readonly act: Bridge['act']) {}

  draftFor(session: Session): Draft {
    return this.drafts.get(conversationOf(session)) ?? { text: '' };
  }

  setDraft(session: Session, text: string): void {
    if (!this.draftFor(session).isSending) this.drafts.set(conversationOf(session), { text });
  }

  formFor(requestId: string): Form {
    return this.forms.get(stableIdOf(requestId)) ?? EMPTY_FORM;
  }

  setForm(requestId: string, form: Form): void {
    this.forms.set(stableIdOf(requestId), form);
  }

  hasAnswered(requestId: string): boolean {
    return this.answered.has(stableIdOf(requestId));
  }

  /** When the list closes. Drafts stay. */
  clearReceipts(): void {
    this.receipts = this.receipts.filter(({ delivery }) => !delivery);
  }

  async answer(session: Session, requestId: string, shown: FullRequest, answer: Answer): Promise<Delivery> {
    const receipt = this.addReceipt(session);
    this.answered.add(stableIdOf(requestId));
    receipt.delivery = await this.act('answer', session.key, { requestId, answer }, shown).catch(unknownFate);
    // After an answer that may not have counted, the request can be read again, with its form as it was.
    if (receipt.delivery.status === 'confirmed') this.forms.delete(stableIdOf(requestId));
    else this.answered.delete(stableIdOf(requestId));
    return receipt.delivery;
  }

  /** The draft goes only once it has entered the conversation. */
  async reply(session: Session, position: string): Promise<Delivery> {
    const conversation = conversationOf(session);
    const { text } = this.draftFor(session);
    this.drafts.set(conversation, { text, isSending: true });
    const delivery = await this.act('reply', session.key, { position, text }).catch(unknownFate);
    if (delivery.status === 'confirmed') this.drafts.delete(conversation);
    else this.drafts.set(conversation, { text, failure: delivery });
    return delivery;
  }

  addReceipt(session: Session, delivery?: Delivery): Receipt {
    const receipt = { whose: whose(session), delivery };
    const worthKeeping = this.receipts.filter((earlier) => earlier.delivery?.status !== 'confirmed');
    this.receipts = [...worthKeeping, receipt];
    return receipt;
  }
}
