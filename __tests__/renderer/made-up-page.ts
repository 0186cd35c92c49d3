// The page's real state between a made-up app and a made-up document, on jest's clock.
import { confirmed } from '../../src/model/delivery';
import { snapshotOf } from '../../src/model/snapshot';
import { isModifier, isTyping } from '../../src/renderer/keys/press';
import { admitKey, handleKey } from '../../src/renderer/state/handle-key';
import { Page } from '../../src/renderer/state/page';
import { sessionWith } from '../main/samples';

export const pass = (ms) => jest.advanceTimersByTimeAsync(ms);

/** `⌘y` and `⌥⌘ArrowDown` are chords. A new line stands for Shift-Return. */
export const keysOf = (chord) => chord.replace('⌥', 'Alt+').replace('⌘', 'Meta+').split('+');

const requestWith = (fields = {}) => ({
  ...{ kind: 'tool', heading: 'Run a command', parts: [], questions: [], warnings: [], always: null },
  ...{ approvals: [{ label: 'Allow' }], answering: 'ready' },
  ...fields,
});

const requestsOf = ({ request, queued = [] }) => [request ?? [], queued].flat();

const summaryOf = (request) => {
  const { id, kind, answering } = requestWith(request);
  return { id, kind, summary: id, answerable: answering === 'ready' };
};

/**
 * Each item holds a session's fields. `request` makes it wait, and `queued` holds further requests. A request's
 * `isLong` puts its end out of sight.
 * `conversationId` stands for a /clear, which changes the session's id and keeps its key.
 */
export function madeUpPage(...items) {
  const sessions = new Map();
  /** What the page asked of the app, in order. */
  const [sent, said] = [[], []];
  /** `delivery` is the outcome of an answer or a reply, or a function that gives it. */
  const app = {
    delivery: confirmed('Done.'),
    silence: undefined,
    readMs: 0,
    wholeReads: 0,
    turnsSent: 0,
    clipboard: '',
  };
  let [focus, turn, drawnVersion] = ['filter', undefined, undefined];
  let [isCommandDown, isOptionDown] = [false, false];

  async function act(name, key, input, shown) {
    if (!name.startsWith('read')) {
      said.push({ name, key, ...input, ...(shown && { shown }) });
      return typeof app.delivery === 'function' ? app.delivery(said.at(-1)) : app.delivery;
    }
    const item = sessions.get(key);
    if (!item || item.isGone) return null;
    const { position = 'p1', replying = 'ready', steps = [] } = item;
    const request = requestsOf(item).find(({ id }) => id === input.requestId);
    const isAsked = !!request;
    const version = `${position} ${replying} ${steps.length}`;
    const turn =
      version === input.knownVersion
        ? 'unchanged'
        : { id: 't', version, position, replying, steps, files: [] };
    const result = name === 'readTurn' ? turn : isAsked ? requestWith(request) : null;
    if (result?.steps) app.turnsSent++;
    if (isAsked && !input.withoutDiffs) app.wholeReads++;
    if (app.readMs) await new Promise((resolve) => setTimeout(resolve, app.readMs));
    if (app.silence) throw new Error(app.silence);
    return result;
  }

  /** Does what the components do: it moves the focus, and tells the guard what is in sight. */
  function draw() {
    const { pane } = page;
    if (pane !== turn?.pane || pane?.contentChangeCount !== turn?.count) focus = pane ? 'text' : 'filter';
    if (focus === 'field' && pane.field === 'none') focus = 'text';
    turn = { pane, count: pane?.contentChangeCount };
    if (!pane || (drawnVersion?.pane === pane && drawnVersion.version === pane.guard.version)) return;
    const { version } = (drawnVersion = { pane, version: pane.guard.version });
    const showsEnd = !pane.content?.request?.isLong;
    void Promise.resolve().then(() => pane.guard.noteDrawn(version, showsEnd));
  }

  const screen = {
    draw,
    reveal: () => ({ x: 0, y: 0 }),
    focus(field) {
      const hasField = page.pane && page.pane.field !== 'none';
      if (field !== 'message') focus = field;
      else if (hasField && focus !== 'field') {
        focus = 'field';
        page.pane.noteFieldFocused();
      }
    },
  };
  const view = {
    snapshot: snapshotOf([]),
    isOpen: true,
    hasKeyboard: true,
    isMac: true,
    lastOpen: { count: 1 },
  };
  const page = new Page(view, { send: (...call) => sent.push(call), act }, screen);
  const update = (changes) => page.follow({ ...page.view, ...changes });

  function give(...changes) {
    for (const item of changes) sessions.set(item.id, { ...sessions.get(item.id), ...item });
    const listed = [...sessions.values()].filter(({ isGone }) => !isGone);
    const rows = listed.map(({ request, queued, conversationId, ...fields }) =>
      sessionWith({
        title: fields.id,
        ...fields,
        ...(conversationId && { key: fields.id, id: conversationId }),
        ...(request && { status: 'permission', requests: requestsOf({ request, queued }).map(summaryOf) }),
      }),
    );
    update({ snapshot: snapshotOf(rows) });
  }

  function typeInField(text) {
    const { pane, list } = page;
    if (focus === 'filter') list.setFilter(list.filter + text);
    else if (focus === 'field') pane.type(pane.typed + text);
  }

  function down(key, more = {}) {
    isCommandDown ||= key === 'Meta';
    isOptionDown ||= key === 'Alt';
    const press = { key, code: key, metaKey: isCommandDown, ctrlKey: false, altKey: isOptionDown, ...more };
    if (key === '\n') Object.assign(press, { key: 'Enter', shiftKey: true });
    if (!admitKey(page, press) || handleKey(page, press, { on: focus }) || isModifier(press)) return;
    // This is what the browser does with a key that the page leaves to it.
    if (focus === 'text' && [' ', 'End'].includes(key)) scrollToEnd();
    if (isTyping(press) || key === '\n') page.change(() => typeInField(press.metaKey ? app.clipboard : key));
  }

  /** As on macOS, no other key's release is told while ⌘ is down. */
  function up(key) {
    if (key === 'Meta') isCommandDown = false;
    if (key === 'Alt') isOptionDown = false;
    if (!isCommandDown) page.keys.release({ key, code: key, metaKey: false, ctrlKey: false });
  }

  async function tap(...keys) {
    for (const key of keys) {
      const chord = keysOf(key);
      chord.forEach((each) => down(each));
      await pass(30);
      chord.toReversed().forEach(up);
      await pass(50);
    }
  }

  const scrollToEnd = () => page.pane?.guard.noteDrawn(page.pane.guard.version, true);

  function click(work) {
    page.keys.reset();
    page.change(work);
  }

  give(...items);
  return {
    ...{ page, app, sent, said, give, update, down, up, tap, click, scrollToEnd },
    focus: () => focus,
    answers: () => said.filter(({ name }) => name === 'answer'),
  };
}
