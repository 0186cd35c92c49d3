// The page's real state between a made-up app and a made-up document, on jest's clock.
import { confirmed } from '../../src/model/delivery';
import { snapshotOf } from '../../src/model/snapshot';
import { isModifier, isTyping } from '../../src/renderer/keys/press';
import { handleKey } from '../../src/renderer/state/handle-key';
import { Page } from '../../src/renderer/state/page';
import { sessionWith } from '../main/samples';

export const pass = (ms) => jest.advanceTimersByTimeAsync(ms);

export const requestWith = (fields = {}) => ({
  ...{ kind: 'tool', heading: 'Run a command', parts: [], questions: [], warnings: [], always: null },
  ...{ approvals: [{ label: 'Allow' }], answering: 'ready' },
  ...fields,
});

/**
 * Each item holds a session's fields. `request` makes it wait; `isLong` puts that text's end out of sight.
 * `conversationId` stands for a /clear, which changes the session's id and keeps its key.
 */
export function madeUpPage(...items) {
  const sessions = new Map();
  /** What the page asked of the app, in order. */
  const [sent, said] = [[], []];
  const app = { delivery: confirmed('Done.'), silence: undefined, readMs: 0, wholeReads: 0, turnsSent: 0 };
  let [focus, turn, drawnVersion, isCommandDown] = ['filter', undefined, undefined, false];

  async function act(name, key, input, shown) {
    if (!name.startsWith('read')) {
      said.push({ name, key, ...input, ...(shown && { shown }) });
      return app.delivery;
    }
    const { request, position = 'p1', replying = 'ready', steps = [] } = sessions.get(key) ?? {};
    const isAsked = request && request.id === input.requestId;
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
      const hasField = page.pane?.controls || page.pane?.turn?.replying === 'ready';
      if (field === 'filter' || hasField) focus = field === 'filter' ? field : 'field';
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
    const rows = listed.map(({ request, conversationId, ...fields }) =>
      sessionWith({
        title: fields.id,
        ...fields,
        ...(conversationId && { key: fields.id, id: conversationId }),
        ...(request && { status: 'permission', requests: [{ id: request.id }] }),
      }),
    );
    update({ snapshot: snapshotOf(rows) });
  }

  function typeInField(character) {
    const { pane, list, outbox } = page;
    if (focus === 'filter') list.setFilter(list.filter + character);
    else if (focus === 'field' && pane.controls) pane.type(pane.typed + character);
    else if (focus === 'field') outbox.setDraft(pane.session, outbox.draftFor(pane.session).text + character);
  }

  function down(key, more = {}) {
    isCommandDown ||= key === 'Meta';
    const press = { key, code: key, metaKey: isCommandDown, ctrlKey: false, ...more };
    if (!page.keys.admits(press) || handleKey(page, press, { on: focus }) || isModifier(press)) return;
    if (isTyping(press)) page.change(() => typeInField(key));
  }

  /** As on macOS, no other key's release is told while ⌘ is down. */
  function up(key) {
    if (key === 'Meta') isCommandDown = false;
    if (!isCommandDown) page.keys.release({ key, code: key, metaKey: false, ctrlKey: false });
  }

  /** `⌘y` is a chord. */
  async function tap(...keys) {
    for (const key of keys) {
      const chord = key.startsWith('⌘') ? ['Meta', key.slice(1)] : [key];
      chord.forEach((each) => down(each));
      await pass(30);
      chord.toReversed().forEach(up);
      await pass(50);
    }
  }

  give(...items);
  return {
    ...{ page, app, sent, said, give, update, down, up, tap },
    focus: () => focus,
    scrollToEnd: () => page.pane?.guard.noteDrawn(page.pane.guard.version, true),
    answers: () => said.filter(({ name }) => name === 'answer'),
  };
}
