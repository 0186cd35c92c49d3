import { refused, unconfirmed } from '../../src/model/delivery';
import { TYPING_PAUSE_MS } from '../../src/renderer/keys/key-gate';
import { INPUT_DELAY_MS } from '../../src/renderer/state/guard';
import { explainIgnoredInput } from '../../src/renderer/state/ignored-input';
import { NEXT_REQUEST_TIMEOUT_MS } from '../../src/renderer/state/pane-state';
import { REREAD_MS } from '../../src/renderer/state/request-reader';
import { madeUpPage, pass } from './made-up-page';

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

async function opened(...sessions) {
  const rig = madeUpPage(...sessions);
  await rig.tap('ArrowRight');
  await pass(INPUT_DELAY_MS);
  return rig;
}

describe('a request', () => {
  test('can be denied before its end has been seen, but not allowed', async () => {
    const { page, tap, scrollToEnd, answers } = await opened({
      id: 'a',
      request: { id: 'a1', isLong: true, always: {} },
    });
    const live = () =>
      page.pane.controls.buttons.filter(({ isEnabled }) => isEnabled).map(({ label }) => label);
    await tap('⌘y');
    expect([live(), answers()]).toEqual([['Deny'], []]);
    scrollToEnd();
    expect(live()).toEqual(['Deny', 'Always', 'Allow']);
  });

  test('that gains a reason is guarded afresh, and keeps what was typed', async () => {
    const { page, tap, give, focus, answers } = await opened({ id: 'a', request: { id: 'a1' } });
    await tap('Enter', ...'no');
    give({ id: 'a', request: { id: 'a1', warnings: ['A wildcard'] } });
    await pass(REREAD_MS);
    await tap('⌘n');
    expect([answers(), page.pane.typed, focus()]).toEqual([[], 'no', 'field']);
    await pass(INPUT_DELAY_MS);
    await tap('⌘n');
    expect(answers()).toMatchObject([{ shown: { warnings: ['A wildcard'] } }]);
  });

  test('has its diff fetched once, and again only when something else in it changes', async () => {
    const parts = [{ type: 'diff', lines: [{ sign: '+', number: 1, text: 'a' }] }];
    const { page, app, give } = await opened({ id: 'a', request: { id: 'a1', parts } });
    await pass(5 * REREAD_MS);
    expect(app.wholeReads).toBe(1);
    give({ id: 'a', request: { id: 'a1', parts, warnings: ['Outside'] } });
    await pass(5 * REREAD_MS);
    expect([app.wholeReads, page.pane.content.request]).toMatchObject([2, { parts, warnings: ['Outside'] }]);
  });

  test('is allowed with the mode of the button that was pressed', async () => {
    const approvals = [
      { label: 'Ask', mode: 'ask' },
      { label: 'Accept', mode: 'accept-edits' },
    ];
    const { page, tap, give, answers } = await opened({ id: 'a', request: { id: 'a1', approvals } });
    await tap('⌘y');
    give({ id: 'a', request: { id: 'a2', approvals } });
    await pass(INPUT_DELAY_MS);
    page.pressButton(page.pane.controls.buttons.find(({ label }) => label === 'Accept'));
    expect(answers().map(({ answer }) => answer.mode)).toEqual(['ask', 'accept-edits']);
  });

  test('gives way, once answered, to the one that has waited longest, and the receipt says whose it was', async () => {
    const waiting = (id, since) => ({ id, since, host: 'box', request: { id: `${id}1` } });
    const { page, tap, answers } = await opened(waiting('a', 1), waiting('b', 3), waiting('c', 2));
    await tap('⌘y', '⌘y');
    expect([page.pane.session.key, page.pane.isNext, answers().length]).toEqual(['c', true, 1]);
    expect(page.outbox.receipts).toMatchObject([
      { sessionName: 'box · shop · a', delivery: { status: 'confirmed' } },
    ]);
  });

  test('whose answer is refused is shown again', async () => {
    const { page, app, tap } = await opened({ id: 'a', request: { id: 'a1' } });
    app.delivery = refused('The disk is full.');
    await tap('Enter', ...'no', 'Enter');
    expect(page.pane).toMatchObject({
      content: { id: 'a1' },
      guard: { hasSettled: false },
      typed: 'no',
    });
  });

  test('keeps its message through a refusal and a closed list, until the session stops waiting', async () => {
    const waiting = (id, since) => ({ id, since, request: { id: `${id}1` } });
    const { page, app, tap, give, update } = await opened(waiting('a', 1), waiting('b', 2));
    function typedOnReopening() {
      update({ isOpen: false });
      update({ isOpen: true, lastOpen: { count: 2, sessionKey: 'a' } });
      return page.pane.typed;
    }
    app.delivery = refused('The disk is full.');
    await tap('Enter', ...'no', 'Enter');
    expect([page.pane.session.key, page.pane.typed, typedOnReopening()]).toEqual(['b', '', 'no']);
    give({ id: 'a', request: undefined });
    give({ id: 'a', request: { id: 'a2' } });
    expect(typedOnReopening()).toBe('');
  });

  test("on a silent host has not closed, and can't be answered", async () => {
    const { page, app, tap, answers } = await opened({ id: 'a', request: { id: 'a1' } });
    app.silence = 'box does not answer.';
    await pass(REREAD_MS + INPUT_DELAY_MS);
    await tap('⌘y');
    expect([page.pane.content.message, page.pane.lastRequest]).toEqual([app.silence, undefined]);
    expect(answers()).toEqual([]);
  });

  test('with several questions guards each, and sends them together', async () => {
    const options = ['S', 'M', 'L'].map((label) => ({ label }));
    const questions = [{ options, allowsSeveral: true }, { options }];
    const { tap, answers } = await opened({ id: 'a', request: { id: 'a1', questions } });
    await tap('⌘3', '⌘1', '⌘y', '⌘1');
    await pass(INPUT_DELAY_MS);
    await tap('⌘2');
    expect(answers().map(({ answer }) => answer)).toEqual([
      { type: 'choose', choices: [{ options: [0, 2] }, { options: [1] }] },
    ]);
  });
});

describe('the next pane', () => {
  const waiting = (id, since, fields = {}) => ({ id, since, request: { id: `${id}1`, ...fields } });
  const inTerminal = { answering: 'terminal' };

  async function allow({ page, tap, give }) {
    const { key } = page.pane.session;
    await pass(INPUT_DELAY_MS);
    await tap('⌘y');
    give({ id: key, request: undefined, status: 'thinking' });
    return page.pane.session.key;
  }

  test('is one that can be answered, before one that has waited longer but needs its terminal', async () => {
    const rig = madeUpPage(waiting('a', 2), waiting('stuck', 1, inTerminal), waiting('b', 3));
    await rig.tap('ArrowDown', 'ArrowRight');
    expect([await allow(rig), await allow(rig)]).toEqual(['b', 'stuck']);
  });

  test('is never a request that was passed over, but can be a later request of that session', async () => {
    const rig = await opened(waiting('stuck', 1, inTerminal));
    async function afterAllowing(id) {
      rig.update({ isOpen: false });
      rig.give(waiting(id, 5));
      rig.update({ isOpen: true, lastOpen: { count: 2, sessionKey: id } });
      return allow(rig);
    }
    expect(await afterAllowing('a')).toBe('a');
    rig.give({ id: 'stuck', request: { id: 'stuck2' } });
    expect(await afterAllowing('b')).toBe('stuck');
  });

  test('can be a request that was only skimmed, but not one that was left after it opened by itself', async () => {
    const rig = await opened(waiting('a', 1), waiting('b', 2), waiting('c', 3));
    await rig.tap('⌥⌘ArrowDown', '⌥⌘ArrowDown', 'Escape', 'Home', 'ArrowRight');
    expect(await allow(rig)).toBe('b');
    await rig.tap('⌥⌘ArrowDown');
    expect(await allow(rig)).toBe('c');
  });

  test("opens at the request that can be answered, and not at a subagent's", async () => {
    const { page } = await opened({ ...waiting('a', 1, inTerminal), queued: [{ id: 'a2' }] });
    expect(page.pane.requestId).toBe('a2');
  });

  test('after a reply is a result that takes a reply, before a request that needs its terminal', async () => {
    const results = ['a', 'b'].map((id) => ({ id, unread: true, replyable: true }));
    const { page, tap } = madeUpPage(waiting('stuck', 1, inTerminal), ...results);
    await tap('ArrowDown', 'ArrowRight');
    await pass(INPUT_DELAY_MS);
    await tap(...'go', 'Enter');
    expect(page.pane).toMatchObject({ isNext: true, session: { unread: true } });
  });

  test('of queued writes follows the answered one, with nothing between them', async () => {
    const { page, tap, give, answers } = await opened(waiting('a', 1));
    await tap('⌘y');
    await pass(800);
    give({ id: 'a', request: { id: 'from-the-registry', kind: 'other', ...inTerminal } });
    await tap('⌘y', '⌘n');
    expect([page.pane.content.id, page.pane.isAnswered, answers().length]).toEqual(['a1', true, 1]);
    give({ id: 'a', request: { id: 'a2' } });
    await pass(0);
    expect(page.pane).toMatchObject({ content: { id: 'a2' }, lastRequest: 'answered' });
    expect(page.outbox.receipts).toMatchObject([{ subject: 'a1' }]);
  });

  test('is a dialog that only the terminal can answer, once it is clear that no other is coming', async () => {
    const { page, tap, give } = await opened(waiting('a', 1));
    await tap('⌘y');
    give({ id: 'a', request: { id: 'form', kind: 'other', ...inTerminal } });
    await pass(NEXT_REQUEST_TIMEOUT_MS + 1);
    expect(page.pane.content.id).toBe('form');
  });

  test('by key keeps the order that the list had, though reading a result moves its row', async () => {
    const results = ['a', 'b', 'c'].map((id, index) => ({ id, unread: true, since: 9 - index }));
    const { page, tap, give } = await opened(...results);
    async function after(key) {
      give({ id: page.pane.session.key, unread: false });
      await tap(`⌥⌘${key}`);
      return page.pane.session.key;
    }
    expect([await after('ArrowUp'), await after('ArrowDown'), await after('ArrowDown')]).toEqual([...'abc']);
    give({ id: 'b', isGone: true }, waiting('new', 1));
    expect([await after('ArrowUp'), await after('ArrowDown'), await after('ArrowDown')]).toEqual([
      'a',
      'c',
      'new',
    ]);
    expect(page.neighbour(1)).toBeUndefined();
  });
});

describe('typing and pasting outside the field', () => {
  test('land in the reply, once an allowed turn has finished', async () => {
    const { page, app, tap, give } = await opened({ id: 'a', request: { id: 'a1' }, replying: 'no' });
    await tap('⌘y');
    give({ id: 'a', request: undefined, status: 'thinking' });
    await tap('x');
    expect(page.pane).toMatchObject({ typed: '', field: 'none', ignoredInput: 'typing' });
    await pass(TYPING_PAUSE_MS);
    give({ id: 'a', status: 'idle', replying: 'ready' });
    await pass(REREAD_MS);
    app.clipboard = 'pasted';
    await tap('⌘v', ...' ok');
    expect([page.pane.typed, page.pane.ignoredInput]).toEqual(['pasted ok', undefined]);
  });

  test('land whole under a request, scroll nothing, and are sent by the second Return', async () => {
    const { page, tap, answers } = await opened({
      id: 'a',
      request: { id: 'a1', kind: 'plan', isLong: true },
    });
    await tap(' ', ...'five steps\nand a rollback', 'Enter');
    expect([page.pane.guard.hasBeenRead, answers()]).toEqual([false, []]);
    expect(explainIgnoredInput(page.pane)).toBe('Press Return again to choose Send Back with this text.');
    await tap('Enter');
    expect(answers()).toMatchObject([{ answer: { type: 'deny', message: 'five steps\nand a rollback' } }]);
  });

  test('are ignored as a whole sentence in a pane that opened by itself', async () => {
    const { page, tap, answers } = await opened(
      { id: 'a', since: 1, request: { id: 'a1' } },
      { id: 'b', since: 2, request: { id: 'b1', isLong: true } },
    );
    await tap('⌘y');
    await pass(TYPING_PAUSE_MS);
    await tap(...'five steps\nand more', 'Enter', ...'and more', 'Enter');
    expect(page.pane).toMatchObject({ typed: '', ignoredInput: 'typing', guard: { hasBeenRead: false } });
    await pass(TYPING_PAUSE_MS);
    await tap('Enter');
    expect([page.pane.ignoredInput, answers().length]).toEqual([undefined, 1]);
  });
});

test.each([
  [['⌘y'], { isLong: true }, /Scroll to the end/],
  [['Enter', '⌘y', 'End'], { isLong: true }, /^$/],
  [['⌘2'], {}, /No button/],
  [['Enter', 'Enter'], {}, /never approves/],
  [['x', '⌘y'], {}, /Empty the field/],
  [['⌘y'], { answering: 'terminal' }, /nothing can be sent/],
  [['⌘y'], { approvals: [], questions: [{ options: [{ label: 'Red' }] }] }, /Pick an option/],
  [['Escape', 'ArrowRight', '⌘n'], {}, /only just appeared/],
])('the keys %j under the request %j do nothing, and the pane says %s', async (keys, fields, reason) => {
  const { page, tap, answers } = await opened({ id: 'a', request: { id: 'a1', ...fields } });
  await tap(...keys);
  expect(explainIgnoredInput(page.pane) ?? '').toMatch(reason);
  expect(answers()).toEqual([]);
});

describe('typed text', () => {
  test('whose request closes can still be copied, until it is discarded', async () => {
    const { page, tap, give, update } = await opened({ id: 'a', request: { id: 'a1' } });
    await tap('Enter', ...'use pnpm');
    give({ id: 'a', request: undefined });
    update({ isOpen: false });
    expect(page.unsentTexts).toMatchObject([{ sessionName: 'shop · a', text: 'use pnpm' }]);
    page.outbox.discard(page.unsentTexts[0].id);
    expect(page.unsentTexts).toEqual([]);
  });

  const options = ['A', 'B'].map((label) => ({ label }));
  const twoQuestions = { id: 'a', request: { id: 'a1', questions: [{ options }, { options }] } };
  const press = (page, label) =>
    page.change(() => page.pressButton(page.pane.controls.buttons.find((button) => button.label === label)));

  async function typeIn({ tap }, text) {
    await pass(TYPING_PAUSE_MS);
    await tap('Enter', ...text);
  }

  async function reopen({ update, page }) {
    update({ isOpen: false });
    update({ isOpen: true, lastOpen: { count: page.view.lastOpen.count + 1, sessionKey: 'a' } });
    await pass(INPUT_DELAY_MS);
  }

  test('stays with its question, and the earlier pick too, when the list is closed and reopened', async () => {
    const rig = await opened(twoQuestions);
    await rig.tap('⌘2');
    await typeIn(rig, 'production');
    await reopen(rig);
    await rig.tap('Enter', 'Enter');
    expect(rig.answers()[0].answer.choices).toEqual([{ options: [1] }, { options: [], text: 'production' }]);
  });

  test('stays with its question through Back, and keeps Decline waiting', async () => {
    const rig = await opened(twoQuestions);
    const { page, tap, answers } = rig;
    await tap('⌘2');
    await typeIn(rig, 'production');
    press(page, 'Back');
    await pass(2 * TYPING_PAUSE_MS);
    await tap('⌘n');
    const { options, hint } = page.pane.controls;
    expect([page.pane.typed, options.map(({ isOn }) => isOn), answers()]).toEqual(['', [false, true], []]);
    expect(hint).toContain('what you typed for question 2');
    await tap('⌘1');
    expect(page.pane.typed).toBe('production');
  });

  test('keeps the options of a single choice waiting, and goes with those of a multiple choice', async () => {
    const questions = [{ options }, { options, allowsSeveral: true }];
    const rig = await opened({ id: 'a', request: { id: 'a1', questions } });
    await typeIn(rig, 'x');
    await rig.tap('⌘1');
    expect(rig.page.pane).toMatchObject({ typed: 'x', controls: { hint: expect.stringContaining('Empty') } });
    await rig.tap('Enter');
    await typeIn(rig, 'y');
    await rig.tap('⌘2', '⌘y');
    expect(rig.answers()[0].answer.choices).toEqual([
      { options: [], text: 'x' },
      { options: [1], text: 'y' },
    ]);
  });

  test('follows an edited plan, and never turns up under the request that comes next', async () => {
    const rig = await opened({ id: 'a', request: { id: 'box:0123456789ab', kind: 'plan' } });
    await typeIn(rig, 'no');
    rig.give({ id: 'a', request: { id: 'box:0123456789ab-ffffffffffff', kind: 'plan' } });
    expect(rig.page.pane.typed).toBe('no');
    rig.give({ id: 'a', request: { id: 'box:ba9876543210' } });
    expect(rig.page.pane.typed).toBe('');
    await reopen(rig);
    expect(rig.page.pane.typed).toBe('');
  });

  test.each(['Ask', 'Accept'])('goes as a note with the plan that %s approves', async (label) => {
    const approvals = ['Ask', 'Accept'].map((label) => ({ label, mode: label }));
    const rig = await opened({ id: 'a', request: { id: 'a1', kind: 'plan', approvals } });
    await typeIn(rig, ' but skip step 2');
    press(rig.page, label);
    expect(rig.answers()[0].answer).toEqual({ type: 'allow', mode: label, note: ' but skip step 2' });
  });

  test('keeps every yes to a command waiting, and is sent untrimmed with Deny', async () => {
    const approvals = [{ label: 'Allow' }, { label: 'Allow Edits', mode: 'accept-edits' }];
    const rig = await opened({ id: 'a', request: { id: 'a1', approvals, always: {} } });
    await typeIn(rig, '  not /tmp');
    for (const label of ['Allow', 'Allow Edits', 'Always']) press(rig.page, label);
    expect(rig.page.pane.controls.hint).toContain('Empty the field');
    await rig.tap('⌘y', '⌘n');
    expect(rig.answers().map(({ answer }) => answer)).toEqual([{ type: 'deny', message: '  not /tmp' }]);
  });

  test('for a reply stays with its conversation through /clear and /resume', async () => {
    const rig = await opened({ id: 'a' });
    const draft = () => rig.page.outbox.draftFor(rig.page.pane.session).text;
    await rig.tap(...'run it');
    rig.give({ id: 'a', conversationId: 'cleared', position: 'p2' });
    await reopen(rig);
    await rig.tap('Enter', 'Enter');
    expect([draft(), rig.said]).toEqual(['', []]);
    rig.give({ id: 'a', conversationId: 'a' });
    expect(draft()).toBe('run it');
  });
});

describe('a turn', () => {
  const step = { type: 'agent', text: 'Looking.' };

  test('is fetched again only when it has changed, and keeps the keyboard where it is while it grows', async () => {
    const rig = madeUpPage({ id: 'a', status: 'thinking', replying: 'no' });
    await rig.tap('ArrowRight');
    await pass(5 * REREAD_MS);
    expect(rig.app.turnsSent).toBe(1);
    rig.give({ id: 'a', steps: [step], position: 'p2' });
    await pass(REREAD_MS);
    expect(rig.page.pane).toMatchObject({ turn: { steps: [step] }, contentChangeCount: 0 });
  });

  test('that is large and keeps changing is fetched slowly enough for a host', async () => {
    const rig = madeUpPage({ id: 'a', status: 'thinking', steps: [{ ...step, text: 'x'.repeat(3e6) }] });
    await rig.tap('ArrowRight');
    for (let count = 0; count < 100; count++) {
      rig.give({ id: 'a', position: `p${count}` });
      await pass(100);
    }
    expect(rig.app.turnsSent).toBe(4);
  });

  test('that grows above a request does not guard the request afresh', async () => {
    const rig = madeUpPage({ id: 'a', request: { id: 'r' } });
    await rig.tap('ArrowRight');
    await pass(INPUT_DELAY_MS);
    rig.give({ id: 'a', steps: [step] });
    await pass(1);
    expect([rig.page.pane.turnSoFar.steps, rig.page.pane.guard.hasBeenRead]).toEqual([[step], true]);
  });
});

describe('a result', () => {
  const [a, b] = [
    { id: 'a', unread: true, since: 2 },
    { id: 'b', unread: true, since: 1 },
  ];
  const replies = (said) => said.filter(({ name }) => name === 'reply');

  test('is read by opening it, but not by a pinned pane that nobody is at', async () => {
    const { give, update, said } = await opened(a);
    update({ hasKeyboard: false });
    give({ id: 'a', since: 9 });
    await pass(5000);
    expect(said).toEqual([{ name: 'markRead', key: 'a', how: 'visit' }]);
  });

  test("is replied to once, and the next session's field does not take the keyboard", async () => {
    const { page, tap, said } = await opened(a, b);
    await tap(...'go on', 'Enter', 'Enter', ...'and', 'Enter');
    await pass(5000);
    await tap(...'more');
    expect(replies(said)).toEqual([{ name: 'reply', key: 'a', position: 'p1', text: 'go on' }]);
    expect([
      page.pane.session.key,
      page.outbox.draftFor({ key: 'a', id: 'a' }),
      page.outbox.draftFor({ key: 'b', id: 'b' }),
    ]).toEqual(['b', { text: '' }, { text: '' }]);
  });

  test.each([refused('It is busy.'), unconfirmed('The link dropped.')])(
    'keeps a draft that was $status, also while the list is closed, and does not send it again',
    async (delivery) => {
      const { page, app, tap, update, said } = await opened(a, b);
      app.delivery = delivery;
      await tap(...'go', 'Enter');
      expect(page.pane.session.key).toBe('a');
      update({ isOpen: false });
      update({ isOpen: true, lastOpen: { count: 2, sessionKey: 'a' } });
      await pass(5000);
      expect([
        page.pane.session.key,
        page.outbox.draftFor({ key: 'a', id: 'a' }),
        replies(said).length,
      ]).toEqual(['a', { text: 'go', failure: delivery }, 1]);
    },
  );

  test('that is replaced under the typing gets no reply', async () => {
    const { page, tap, give, said } = await opened(a);
    await tap(...'yes');
    give({ id: 'a', since: 9, position: 'p2' });
    await pass(0);
    await tap(...', drop the table', 'Enter');
    expect([replies(said), page.outbox.draftFor({ key: 'a', id: 'a' }).text]).toEqual([[], 'yes']);
  });
});
