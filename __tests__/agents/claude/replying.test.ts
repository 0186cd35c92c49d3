// Replying through the mod as `install` places it.
import fs from 'node:fs';
import { installEverywhere } from '../../../src/agents/setup';
import { appendLines, list, OURS } from '../../support/files';
import { loadMod } from '../../support/mod';
import { monitorHere } from '../../support/monitor';
import { ccperch, fakeSession } from '../../support/processes';
import { eventually } from '../../support/waiting';

jest.mock('../../../src/agents/claude/install/bundle', () => jest.requireActual('../../settings/built'));

const user = (content, more = {}) => ({ type: 'user', message: { content }, ...more });
const said = (id, text, more = {}) => ({
  type: 'assistant',
  message: { id, content: [{ type: 'text', text }] },
  ...more,
});
const command = (name) => user(`<command-name>${name}</command-name>\n<command-args>now</command-args>`);

describe('with replies on', () => {
  async function resting(submit = async () => ({})) {
    await installEverywhere({ replies: true });
    // The listener takes its parent for Claude Code.
    const claude = fakeSession('one', { pid: process.pid });
    claude.register('idle');
    appendLines(claude.transcript, user('Go'), said('1', 'Done.'));
    const mod = loadMod({ submit: jest.fn(submit) });
    await mod.hear('session.start', { isInteractive: true });
    const monitor = monitorHere();
    await eventually(() => monitor.session().replyable);
    const { position } = await monitor.act('readTurn');
    return { claude, mod, monitor, reply: (text) => monitor.act('reply', { position, text }) };
  }
  const notSent = (why) => ({ status: 'refused', message: expect.stringContaining(why) });

  test('a message enters once, however many are sent to one rest, and leaves no file', async () => {
    const { mod, reply } = await resting();
    const fates = await Promise.all([reply('a\nb'), reply('a\nb')]);
    expect(fates.map(({ status }) => status).sort()).toEqual(['confirmed', 'refused']);
    expect(mod.submit.mock.calls).toEqual([[{ text: 'a\nb', asUser: true }]]);
    expect(list(`${OURS}/inbox`)).toEqual([`${process.pid}.fifo`]);
  });

  test('nothing reaches Claude Code unless the conversation that was read is at rest', async () => {
    const { claude, mod, reply } = await resting();
    expect([await reply(' /clear'), await reply(' '), await reply('x'.repeat(100_001))]).toEqual(
      ['starts with /', 'empty', 'longer'].map(notSent),
    );
    // The mod hears of each of these before any file tells.
    await mod.hear('turn.start');
    expect(await reply('Yes')).toMatchObject({ status: 'refused' });
    await mod.hear('turn.complete');
    mod.sessionId = 'cleared';
    expect(await reply('Yes')).toEqual(notSent('moved on'));
    Object.assign(mod, { sessionId: 'one', lastSaid: 'Shall I drop the table?' });
    expect(await reply('Yes')).toEqual(notSent('rewound'));

    appendLines(claude.transcript, user('Other'), said('2', 'Shall I delete it?'));
    expect(await reply('Yes')).toEqual(notSent('moved on'));
    claude.register('busy');
    expect(await reply('Yes')).toEqual(notSent('still working'));
    expect(mod.submit).not.toHaveBeenCalled();
  });

  test('after a rewind the kept reply is shown, and only an answer to that one is sent', async () => {
    const { claude, mod, monitor } = await resting();
    const plan = (words) => `${words}\n\n\`\`\`\nrm -r build\n\`\`\`\n\nShall I run it?`;
    const step = (line, uuid, parentUuid) => ({
      ...line,
      uuid,
      parentUuid,
      timestamp: new Date().toISOString(),
    });
    appendLines(
      claude.transcript,
      step(user('First'), 'u1', null),
      step(said('2', plan('One.')), 'a1', 'u1'),
      step(user('Second'), 'u2', 'a1'),
      step(said('3', plan('One.')), 'a2', 'u2'),
    );
    await claude.hook('Stop', { last_assistant_message: 'The second plan.' });
    mod.lastSaid = plan('One.');
    const second = await monitor.act('readTurn');

    await mod.hear('session.load', { id: 'one', messages: [{ handle: 'u1' }, { handle: 'a1' }] });
    await eventually(async () =>
      expect(await monitor.settledSession()).toMatchObject({
        detail: 'Shall I run it?',
        asks: true,
        unread: false,
      }),
    );
    const first = await monitor.act('readTurn');
    expect([first.prompt, second.prompt]).toEqual(['First', 'Second']);
    expect(await monitor.act('reply', { position: second.position, text: 'Yes' })).toEqual(
      notSent('moved on'),
    );
    expect(await monitor.act('reply', { position: first.position, text: 'Yes' })).toMatchObject({
      status: 'confirmed',
    });

    appendLines(claude.transcript, step(command('/model'), 'u3', 'a1'));
    await mod.hear('turn.start');
    expect((await monitor.act('readTurn')).prompt).toBe('First');
  });

  test('a reply is sent after any number of API errors', async () => {
    const { claude, mod, monitor } = await resting();
    const error = (id) => said(id, `API Error ${id}`, { isApiErrorMessage: true });
    appendLines(claude.transcript, error('2'), user('<task-notification>'), error('3'));
    mod.lastSaid = 'API Error 3';
    const { position } = await monitor.act('readTurn');
    expect(await monitor.act('reply', { position, text: 'Again' })).toMatchObject({ status: 'confirmed' });
  });

  test('a reply is sent into a turn that was cut off and resumed, if it ends as it was read', async () => {
    const { mod, reply } = await resting();
    mod.lastSaid = ['Shall I drop the table?', 'No response requested.'];
    expect(await reply('Go on')).toEqual(notSent('rewound'));
    mod.lastSaid = ['Done.', 'No response requested.'];
    expect(await reply('Go on')).toMatchObject({ status: 'confirmed' });
  });

  test('on a full disk nothing is sent, and the user is told why', async () => {
    const { mod, reply } = await resting();
    const { writeFileSync } = fs;
    const full = jest.spyOn(fs, 'writeFileSync').mockImplementation((file) => {
      writeFileSync(file, '');
      throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
    });
    const delivery = await reply('Yes').finally(() => full.mockRestore());
    expect([delivery, mod.submit.mock.calls]).toEqual([notSent('The disk is full'), []]);
  });

  describe('a turn that ends without a Stop', () => {
    async function brokenOff() {
      const { claude, mod, monitor } = await resting();
      await claude.hook('UserPromptSubmit');
      await mod.hear('turn.start');
      claude.register('idle');
      return { claude, mod, monitor };
    }

    test.each([
      ['aborted', false],
      ['answer', true],
    ])('takes no reply until the mod has said how it ended: %s', async (reason, replyable) => {
      const { mod, monitor } = await brokenOff();
      expect(monitor.session()).toMatchObject({ status: 'idle', replyable: false });
      await mod.hear('turn.complete', { reason });
      expect(monitor.session()).toMatchObject({ status: 'idle', replyable });
    });

    test('is no obstacle after /resume, of which the mod hears nothing', async () => {
      const { claude, mod, monitor } = await brokenOff();
      await mod.hear('turn.complete', { reason: 'aborted' });
      await claude.hook('SessionStart', { source: 'resume' });
      expect(monitor.session().replyable).toBe(true);
    });
  });

  test('the command passes on why a message was dropped, takes no part of a name, and does not run inside an agent', async () => {
    const { mod } = await resting(async () => ({ drop: 'a hook blocked it' }));
    const replies = [
      ['shop', {}],
      ['sho', {}],
      ['one', { CLAUDECODE: '1' }],
    ].map(([name, env]) => ccperch(['reply', name, 'Yes'], env));
    expect(await Promise.all(replies)).toMatchObject(
      ['a hook blocked it', 'whole title', 'inside Claude Code'].map((why) => ({
        code: 1,
        stderr: expect.stringContaining(why),
      })),
    );
    expect(mod.submit).toHaveBeenCalledTimes(1);
  });
});
