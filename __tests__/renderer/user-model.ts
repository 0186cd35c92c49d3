// What a user at the pane has seen, typed and meant, for the model-based test. The model knows only what is drawn and
// when. It uses none of the page's guards or constants.
import assert from 'node:assert/strict';
import { explainIgnoredInput } from '../../src/renderer/state/ignored-input';

const TIME_TO_READ_MS = 500;
/** Keys that are closer together than this belong to one sentence. */
const SENTENCE_GAP_MS = 1500;

/** What the components would draw. `target` names what the field is for: a request and its step, or a conversation. */
export function readScreen({ pane, view }) {
  if (!pane || !view.isOpen) return {};
  const { session, content, requestId, form, typed, field } = pane;
  return {
    key: session.key,
    target: requestId ? `${requestId.slice(0, 12)} ${form.step}` : session.id,
    request: content?.request,
    position: content?.turn?.position,
    text: field === 'none' ? undefined : typed,
    isLocked: field === 'locked',
    hasHint: !!explainIgnoredInput(pane),
  };
}

const idOf = (target) => target.split(' ')[0];

export class UserModel {
  screen = {};
  /** What the user has typed for each target, and has neither sent nor discarded. */
  texts = new Map();
  /** The requests and conversations for which a send is under way, and the requests that have been answered. */
  spokenFor = new Set();
  /** The key or click in progress: `means` lists what it may send. */
  gesture = undefined;
  /** True while the field has the keyboard only because the user started typing, and has pressed no Return since. */
  hasStrayText = false;
  /** The first fault found in a callback, where the page might catch it. */
  fault = undefined;

  constructor(private totals) {}

  see(screen) {
    const { target, request, position } = this.screen;
    const isSame = screen.target === target && screen.request === request && screen.position === position;
    if (!isSame) [this.drawnAt, this.hasSeenEnd] = [performance.now(), !screen.request?.isLong];
    if (screen.target !== target) this.hasStrayText = false;
    this.screen = screen;
  }

  /** The user has chosen where to type, so the next key starts a new sentence. */
  aim() {
    this.sentence = undefined;
  }

  /** Judges one typed or pasted piece of text by the screen before and after it. */
  typed(piece, before, wasInField) {
    const { screen, sentence } = this;
    const isSameSentence = sentence && performance.now() - sentence.at <= SENTENCE_GAP_MS;
    const hasLanded = screen.text === before.text + piece;
    this.totals[hasLanded ? 'typed' : 'hinted']++;
    if (hasLanded) {
      assert.equal(screen.target, before.target, 'The text went to something that was not on screen');
      if (isSameSentence)
        assert.equal(screen.target, sentence.target, 'A sentence ran on into something else');
      assert(!isSameSentence || !sentence.isCut, 'The rest of a sentence landed without its start');
      this.hasStrayText ||= !wasInField && !!before.request;
      this.texts.set(screen.target, (this.texts.get(screen.target) ?? '') + piece);
    } else assert(screen.hasHint, 'Typing vanished without a hint');
    const target = isSameSentence ? sentence.target : before.target;
    this.sentence = { target, at: performance.now(), isCut: !hasLanded };
  }

  /** Returns the function that hears whether the agent confirmed the send. */
  sent(call) {
    const id = call.requestId?.slice(0, 12) ?? call.position.split('/')[0];
    try {
      this.checkSend(call, id);
    } catch (error) {
      this.fault ??= error;
    }
    this.spokenFor.add(id);
    return (isConfirmed) => {
      if (isConfirmed) this.forget(id);
      if (!isConfirmed || call.name === 'reply') this.spokenFor.delete(id);
    };
  }

  checkSend({ name, key, requestId, answer, shown, position, text }, id) {
    const { screen, gesture } = this;
    const type = answer?.type ?? name;
    this.totals[type]++;
    assert(gesture?.means.includes(type), `Nothing that the user did meant ${type}`);
    gesture.means = [];
    assert(!this.spokenFor.has(id), 'The same thing was sent twice');
    assert.deepEqual([key, id], [screen.key, idOf(screen.target)], 'That was not on screen');
    assert(performance.now() - this.drawnAt >= TIME_TO_READ_MS, 'There was no time to read it');
    if (name === 'reply') assert.equal(position, screen.position);
    else assert.deepEqual([requestId, shown], [screen.request.id, screen.request]);
    if (type !== 'deny') assert(this.hasSeenEnd, 'Its end was never on screen');

    const textsSent = answer?.choices?.map((choice) => choice.text) ?? [
      text ?? answer.message ?? answer.note,
    ];
    assert.deepEqual(textsSent.filter(Boolean), this.textsFor(id), 'What was sent is not what was typed');
  }

  textsFor(id) {
    const targets = [...this.texts.keys()].filter((target) => idOf(target) === id);
    return targets.sort().map((target) => this.texts.get(target));
  }

  forget(id) {
    for (const target of this.texts.keys()) if (idOf(target) === id) this.texts.delete(target);
  }

  /** Each text is in its own field, or is listed as unsent once its request or conversation has gone. */
  checkTexts(unsentTexts, openIds) {
    if (this.fault) throw this.fault;
    const { target, text, isLocked } = this.screen;
    if (text !== undefined && !isLocked)
      assert.equal(text, this.texts.get(target) ?? '', 'The field does not hold what was typed for it');
    const ids = new Set([...this.texts.keys()].map(idOf));
    const gone = [...ids].filter((id) => !openIds.includes(id) && !this.spokenFor.has(id) && id !== target);
    assert.deepEqual(
      unsentTexts.map(({ text }) => text).sort(),
      gone.map((id) => this.textsFor(id).join('\n')).sort(),
      'The unsent texts are not those whose request or conversation has gone',
    );
    if (gone.length > 0) this.totals.unsent++;
  }
}
