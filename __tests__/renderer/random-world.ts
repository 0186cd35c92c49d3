// The sessions behind the page in the model-based test, and the app that delivers to them.
import { confirmed, refused, unconfirmed } from '../../src/model/delivery';
import { madeUpPage } from './made-up-page';

export const SESSION_KEYS = ['a', 'b', 'c'];

const options = [{ label: 'Red' }, { label: 'Green' }];

export const REQUESTS = {
  command: { always: { rules: [] } },
  long: { isLong: true },
  plan: { kind: 'plan', approvals: ['ask', 'accept-edits'].map((mode) => ({ label: mode, mode })) },
  questions: { kind: 'question', approvals: [], questions: [{ options }, { options, allowsSeveral: true }] },
  subagent: { answering: 'terminal' },
};

const DELIVERIES = {
  confirmed: () => confirmed('Done.'),
  refused: () => refused('The disk is full.'),
  unconfirmed: () => unconfirmed('Nothing shows that it arrived.'),
  broken: () => Promise.reject(new Error('The link dropped.')),
};

export const OUTCOMES = Object.keys(DELIVERIES);

export class World {
  rig = madeUpPage();
  sessions = new Map();
  /** How the next sends end, and how long they take. */
  link = { outcome: 'confirmed', sendMs: 0 };
  count = 0;

  /** `onSend` hears of each answer and reply, and returns a function that then hears whether it was confirmed. */
  constructor(onSend) {
    this.rig.app.delivery = async (call) => {
      if (call.name === 'markRead') return this.change(call.key, { unread: false });
      const [{ outcome, sendMs }, onOutcome] = [this.link, onSend(call)];
      if (sendMs) await new Promise((resolve) => setTimeout(resolve, sendMs));
      const isTaken = outcome === 'confirmed' && this.take(call);
      onOutcome(isTaken);
      return DELIVERIES[outcome === 'confirmed' && !isTaken ? 'refused' : outcome]();
    };
    for (const key of SESSION_KEYS) this.start(key);
  }

  /** A real row changes a moment after the agent has confirmed what it was sent. */
  take({ name, key, requestId, position }) {
    const session = this.sessions.get(key);
    const isOpen =
      name === 'reply' ? session.position === position : session.requests.some(({ id }) => id === requestId);
    if (!isOpen || session.isGone) return false;
    setTimeout(() => (name === 'reply' ? this.work(key) : this.close(key, requestId)), 200);
    return true;
  }

  change(key, changes) {
    const session = { ...this.sessions.get(key), ...changes };
    this.sessions.set(key, session);
    const { requests, isWorking, conversationId, ...fields } = session;
    const isReady = requests.length === 0 && !isWorking;
    this.rig.give({
      ...fields,
      ...{ id: key, conversationId, request: requests[0], queued: requests.slice(1) },
      ...{ status: isWorking ? 'thinking' : 'idle', replying: isReady ? 'ready' : 'no', replyable: isReady },
    });
  }

  /** Starts a conversation, as a new session or /clear does. A turn's position begins with its conversation's id. */
  start(key) {
    const conversationId = `${key}${++this.count}`;
    const position = `${conversationId}/0`;
    this.change(key, {
      conversationId,
      position,
      requests: [],
      isWorking: false,
      isGone: false,
      unread: true,
    });
  }

  end = (key) => this.change(key, { isGone: true });
  work = (key) => this.change(key, { isWorking: true });

  finish(key) {
    const position = `${this.sessions.get(key).conversationId}/${++this.count}`;
    this.change(key, { position, since: this.count, requests: [], isWorking: false, unread: true });
  }

  /** Adds a request to the session's queue. */
  ask(key, type) {
    const request = { ...REQUESTS[type], id: `${++this.count}`.padStart(12, '0') };
    this.change(key, { requests: [...this.sessions.get(key).requests, request], isWorking: true });
  }

  /** Closes that request, or else the first one, as an answer in the terminal does. */
  close(key, requestId = this.sessions.get(key).requests[0]?.id) {
    this.change(key, { requests: this.sessions.get(key).requests.filter(({ id }) => id !== requestId) });
  }

  /** The first request gains a warning. */
  warn = (key) => this.changeRequest(key, () => ({ warnings: [`${++this.count}`] }));

  /** The first request's plan or file is edited, which gives its id a new ending. */
  edit = (key) =>
    this.changeRequest(key, ({ id }) => ({
      id: `${id.slice(0, 12)}-${`${++this.count}`.padStart(12, '0')}`,
    }));

  changeRequest(key, changesTo) {
    const [first, ...others] = this.sessions.get(key).requests;
    if (first) this.change(key, { requests: [{ ...first, ...changesTo(first) }, ...others] });
  }

  /** The ids of the requests and conversations that text could still be sent to. */
  get openIds() {
    return [...this.sessions.values()]
      .filter(({ isGone }) => !isGone)
      .flatMap(({ conversationId, requests }) => [
        conversationId,
        ...requests.map(({ id }) => id.slice(0, 12)),
      ]);
  }
}
