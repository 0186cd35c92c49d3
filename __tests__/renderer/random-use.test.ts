// Random keys, clicks and changes to the sessions, judged by a model of the user. Nothing may be approved or sent that
// was not shown and meant, and no typed text may be lost or move elsewhere. For a longer search with a fresh seed:
//   E2E_PANE_RUNS=20000 npx jest --selectProjects=portable --testPathPatterns random-use
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { keysOf, pass } from './made-up-page';
import { OUTCOMES, REQUESTS, SESSION_KEYS, World } from './random-world';
import { readScreen, UserModel } from './user-model';

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

const RUNS = Number(process.env.E2E_PANE_RUNS);
/** The keyboard may go to another window only once all keys have been up for this long. */
const KEYS_UP_MS = 150;

/** What each key may send. Return sends only from the field, and never approves. */
const MEANINGS = { '⌘y': ['allow', 'choose'], '⌘n': ['deny'], Enter: ['deny', 'choose', 'reply'] };
const MOVING_KEYS = ['Escape', 'ArrowLeft', 'ArrowRight', '⌥⌘ArrowUp', '⌥⌘ArrowDown'];
const BUTTON_MEANINGS = {
  Allow: 'allow',
  ask: 'allow',
  'accept-edits': 'allow',
  Always: 'always',
  Send: 'choose',
  Deny: 'deny',
  Decline: 'deny',
  'Send Back': 'deny',
};

async function holdKey(model, { rig }, chord, repeats = 0) {
  const keys = keysOf(chord);
  model.keysUpAt = Infinity;
  keys.forEach((key) => rig.down(key));
  model.gesture = undefined;
  for (let count = 0; count < repeats; count++) {
    await pass(300);
    rig.down(keys.at(-1), { repeat: true });
  }
  keys.toReversed().forEach(rig.up);
  model.keysUpAt = performance.now();
}

function click(model, { rig }, means, work) {
  model.aim();
  model.keysUpAt = -Infinity;
  model.gesture = { means };
  rig.click(work);
  model.gesture = undefined;
}

/** What can happen. Each function takes the model, the world, and its own random arguments. */
const ACTIONS = {
  async press(model, world, key, repeats) {
    const isInField = world.rig.focus() === 'field';
    const { target } = model.screen;
    const isMeant = key !== 'Enter' || (isInField && !model.hasStrayText);
    model.gesture = { means: isMeant ? (MEANINGS[key] ?? []) : [] };
    if (key === 'Enter') model.hasStrayText = false;
    await holdKey(model, world, key, repeats);
    if (MOVING_KEYS.includes(key) && model.screen.target !== target) model.aim();
  },

  /** Every piece of text is different, so the model can tell where it went. `after` is a space or a new line. */
  async type(model, world, isPasted, after) {
    const [before, wasInField] = [model.screen, world.rig.focus() === 'field'];
    if (!before.key) return;
    const piece = (world.rig.app.clipboard = String.fromCodePoint(0x4e00 + ++world.count));
    await holdKey(model, world, isPasted ? '⌘v' : piece);
    model.typed(piece, before, wasInField);
    if (!after) return;
    const [between, isInField] = [model.screen, world.rig.focus() === 'field'];
    await holdKey(model, world, after);
    model.typed(after, between, isInField);
  },

  /** A sentence can resume with a space. That is no reading, so the model has still not seen the request's end. */
  async typeSpace(model, world) {
    const { request, text } = model.screen;
    if (request && !text && world.rig.focus() === 'text') await holdKey(model, world, ' ');
  },

  clickButton(model, world, index) {
    const { page } = world.rig;
    const { options = [], buttons = [] } = page.pane?.controls ?? {};
    const button = [...buttons, ...options][index];
    if (button) click(model, world, [BUTTON_MEANINGS[button.label]], () => page.pressButton(button));
    else if (page.pane && !page.pane.requestId) click(model, world, ['reply'], () => void page.sendReply());
  },

  clickField(model, world) {
    model.hasStrayText = false;
    click(model, world, [], () => world.rig.page.screen.focus('message'));
  },
  clickNextRequest(model, world) {
    const { pane } = world.rig.page;
    if (pane?.requests.length > 1) click(model, world, [], () => pane.showNextRequest());
  },

  discard(model, world) {
    const { page } = world.rig;
    const [unsent] = page.unsentTexts;
    if (!unsent) return;
    for (const [target, text] of model.texts) if (unsent.text.includes(text)) model.texts.delete(target);
    click(model, world, [], () => page.outbox.discard(unsent.id));
  },

  scrollToEnd(model, { rig }) {
    model.hasSeenEnd = true;
    rig.scrollToEnd();
  },

  /** The list closes, and a click on that session's banner opens it again. */
  async reopen(model, { rig }, sessionKey, closedMs) {
    rig.update({ isOpen: false, hasKeyboard: false });
    await pass(closedMs);
    model.aim();
    rig.update({
      isOpen: true,
      hasKeyboard: true,
      lastOpen: { count: rig.page.view.lastOpen.count + 1, sessionKey },
    });
  },

  /** `key` is undefined for the session on screen, whose changes matter most. */
  change: (model, world, key, how, type) => world[how](key ?? model.screen.key ?? 'a', type),
  setLink(_, world, outcome, sendMs, readMs) {
    world.link = { outcome, sendMs };
    world.rig.app.readMs = readMs;
  },
  /** The host stops answering for a while, so nothing can be read. */
  silence(_, { rig }, ms) {
    rig.app.silence = 'The host does not answer.';
    setTimeout(() => (rig.app.silence = undefined), ms);
  },
  wait: (_model, _world, ms) => pass(ms),
};

const command = (name, args) => ({
  check: () => true,
  async run(model, world) {
    await ACTIONS[name](model, world, ...args);
    await pass(40);
    model.checkTexts(world.rig.page.unsentTexts, world.openIds);
  },
  toString: () => `${name}(${args.join(', ')})`,
});

const oneOf = fc.constantFrom;
const anySession = oneOf(undefined, undefined, ...SESSION_KEYS);
const often = (weight, name, ...args) => ({
  weight,
  arbitrary: fc.tuple(...args).map((each) => command(name, each)),
});

const commands = fc.oneof(
  often(14, 'type', oneOf(false, false, true), oneOf('', '', ' ', '\n')),
  often(6, 'typeSpace'),
  often(12, 'wait', oneOf(100, 450, 600, 600, 2000)),
  often(14, 'press', oneOf('Enter', 'Enter', 'Enter', '⌘y', '⌘y', '⌘n', '⌘1'), oneOf(0, 0, 0, 3)),
  often(4, 'press', oneOf(...MOVING_KEYS, 'ArrowRight', 'ArrowDown', '⌘o'), oneOf(0, 0, 0, 3)),
  often(5, 'clickButton', fc.nat(4)),
  often(4, 'clickField'),
  often(1, 'clickNextRequest'),
  often(1, 'discard'),
  often(1, 'silence', oneOf(500, 3000)),
  often(1, 'scrollToEnd'),
  often(2, 'reopen', oneOf(...SESSION_KEYS), oneOf(0, 3000)),
  often(4, 'change', anySession, oneOf('ask'), oneOf(...Object.keys(REQUESTS))),
  often(6, 'change', anySession, oneOf('close', 'warn', 'edit', 'finish', 'finish', 'work', 'start', 'end')),
  often(2, 'setLink', oneOf('confirmed', ...OUTCOMES), oneOf(0, 300, 3000), oneOf(0, 0, 120, 700)),
);

function setUp(totals, firstRequests) {
  jest.clearAllTimers();
  const model = new UserModel(totals);
  const world = new World((call) => model.sent(call));
  const { page, sent, update } = world.rig;
  const { draw } = page.screen;
  page.screen.draw = () => {
    model.see(readScreen(page));
    draw();
  };
  sent.push = () => {
    if (performance.now() - model.keysUpAt < KEYS_UP_MS)
      model.fault ??= new Error('A key could reach a terminal');
    return ++totals.departures;
  };
  firstRequests.forEach((type, index) => type && world.ask(SESSION_KEYS[index], type));
  update({ lastOpen: { count: 2, sessionKey: 'a' } });
  return { model, real: world };
}

test(
  'nothing is sent that was not shown and meant, and no typed text is lost or moves',
  async () => {
    const counted = ['allow', 'always', 'deny', 'choose', 'reply', 'typed', 'hinted', 'unsent', 'departures'];
    const totals = Object.fromEntries(counted.map((name) => [name, 0]));
    const firstRequests = fc.array(oneOf(undefined, undefined, ...Object.keys(REQUESTS)), {
      minLength: 3,
      maxLength: 3,
    });
    const property = fc.asyncProperty(
      firstRequests,
      fc.commands([commands], { maxCommands: 120, size: 'max' }),
      (first, steps) => fc.asyncModelRun(() => setUp(totals, first), steps),
    );
    await fc.assert(property, RUNS ? { numRuns: RUNS } : { numRuns: 150, seed: 1 });
    // The runs must have done each of the things that they judge.
    assert.deepEqual(
      counted.filter((name) => totals[name] < 3),
      [],
    );
  },
  RUNS ? 3_600_000 : undefined,
);
