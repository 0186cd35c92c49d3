import { refused, unconfirmed } from '../../src/model/delivery';
import { TYPING_PAUSE_MS } from '../../src/renderer/keys/key-gate';
import { INPUT_DELAY_MS } from '../../src/renderer/state/guard';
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
    expect(live()).toEqual(['Always', 'Deny', 'Allow']);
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
    expect(page.pane).toMatchObject({ content: { message: app.silence }, hasRequestClosed: false });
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

describe('typed text', () => {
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
