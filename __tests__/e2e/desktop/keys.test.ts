// Behind the list is the real Claude Code at a dialog, where a digit, Return or Esc would answer.
import { exists, read } from '../../support/files';
import { bash } from '../../support/tools';
import { eventually, sleep } from '../../support/waiting';
import { launchApp, settleIn } from '../rig/app';
import { DIALOG, PROJECT, startClaude, useClaude } from '../rig/claude';
import { activeWindow, listenForBanners, press, xdotool } from '../rig/desktop';
import { command, uses } from '../rig/mock-model';
import { stageDialog } from '../rig/scenes';
import { openXterm } from '../rig/terminal';

/** Well past the moment at which a held key begins to repeat. */
const HELD_SECONDS = 1.2;

test('no key that is meant for the list reaches the terminal, by any route', async () => {
  useClaude();
  await settleIn({ flags: ['--answers'] });
  await listenForBanners();
  const other = await stageDialog({ id: 'api', call: bash('make') });
  const [app, claude] = await Promise.all([launchApp(), startClaude({ go: [uses(command('touch ran'))] })]);
  const terminal = await openXterm(['tmux', '-u', '-S', claude.tmux.socket, 'attach'], '100x30+20+400');
  await claude.say('Please @@go');
  await claude.shows(DIALOG);
  await eventually(async () => expect(await app.titles()).toHaveLength(2));

  async function fromTheList(keys) {
    press('ctrl+alt+super+c');
    await eventually(async () => (await app.window()).isFocused);
    await eventually(() =>
      app.page.evaluate(() => document.hasFocus() && document.activeElement.id === 'filter'),
    );
    await keys();
    await eventually(async () => expect([await app.isOpen(), activeWindow()]).toEqual([false, terminal]));
    await sleep(300);
    expect(claude.screen()).toMatch(DIALOG);
  }
  const hold = (key) => xdotool('keydown', key, 'sleep', HELD_SECONDS, 'keyup', key);

  await fromTheList(async () => {
    press('2', '2', '9', '1', 'space');
    await eventually(async () => expect(await app.page.locator('#filter').inputValue()).toBe('2291 '));
    press('Escape');
    hold('Escape');
  });
  await fromTheList(() => (press('Down'), hold('Return')));
  await fromTheList(() => press('Down', 'Return', 'Return'));
  await fromTheList(() => xdotool('keydown', 'ctrl+2', 'keyup', 'ctrl', 'sleep', HELD_SECONDS, 'keyup', '2'));
  await fromTheList(() => press('ctrl+alt+super+c'));
  await fromTheList(async () => {
    press('Down', 'Right');
    await app.page.getByRole('button', { name: 'Go There' }).focus();
    hold('Return');
  });

  await fromTheList(async () => {
    press('Right');
    await app.liveButton('Deny').waitFor();
    press('Return', 'u', 's', 'e');
    await other.hook('PostToolUse', bash('make'));
    other.register('busy');
    await app.page.getByText(/request has closed/).waitFor();
    press('space', '2', 'Return', 'Return', '1');
    await sleep(1000);
    expect(await app.paneTitle()).toBe('api');
    press('Escape', 'Escape');
  });

  expect([exists(`${PROJECT}/ran`), other.decision()]).toEqual([false, null]);
  // The terminal did have the keyboard, and one key is all that it takes.
  press('1');
  await eventually(() => read(`${PROJECT}/ran`) === '');
}, 180_000);
