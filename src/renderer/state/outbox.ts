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
  /** Undefined while the answer is being sent. */
  delivery?: Delivery;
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
  private readonly drafts = new Map<string, Draft>();
  /** Keyed by the request's stable id, because what was typed about a plan still holds when the plan is edited. */
  private readonly forms = new Map<string, Form>();
  /** The stable ids of requests that were answered from here, which their sessions may list for a moment longer. */
  private readonly answered = new Set<string>();

  constructor(private readonly act: Bridge['act']) {}

  draftFor(session: Session): Draft {
    return this.drafts.get(draftKey(session)) ?? { text: '' };
  }

  setDraft(session: Session, text: string): void {
    if (!this.draftFor(session).isSending) this.drafts.set(draftKey(session), { text });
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

  /** Drops the finished receipts when the list closes. Drafts stay. */
  clearReceipts(): void {
    this.receipts = this.receipts.filter(({ delivery }) => !delivery);
  }

  async answer(session: Session, requestId: string, shown: FullRequest, answer: Answer): Promise<Delivery> {
    const receipt = this.addReceipt(session);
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
    this.drafts.set(conversation, { text, isSending: true });
    const delivery = await this.act('reply', session.key, { position, text }).catch(unknownOutcome);
    if (delivery.status === 'confirmed') this.drafts.delete(conversation);
    else this.drafts.set(conversation, { text, failure: delivery });
    return delivery;
  }

  addReceipt(session: Session, delivery?: Delivery): Receipt {
    const receipt = { sessionName: sessionName(session), delivery };
    const worthKeeping = this.receipts.filter((earlier) => earlier.delivery?.status !== 'confirmed');
    this.receipts = [...worthKeeping, receipt];
    return receipt;
  }
}
