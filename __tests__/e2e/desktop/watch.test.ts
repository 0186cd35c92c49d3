// `watch` as a view, in a real tmux pane of 80 by 24.
import { read, write } from '../../support/files';
import { ccperch, fakeSession, sessionsNow } from '../../support/processes';
import { bash } from '../../support/tools';
import { eventually, sleep } from '../../support/waiting';
import { asks, stage } from '../rig/scenes';
import { attach, sessionInPane, shownPanes } from '../rig/terminal';
import { privateTmux } from '../rig/tmux';

const COMMAND = 'npm run migrate -- --env production && rm -rf ./data';
const RESTORED = 'alternate 0 cursor 1 wrap 1';

/** Starts it from a shell, as a person would. */
async function watchInPane(tmux = privateTmux()) {
  await ccperch(['install']);
  tmux(
    'new-session',
    '-d',
    '-s',
    'watch',
    '-x',
    '80',
    '-y',
    '24',
    'env',
    'PS1=$ ',
    'HISTFILE=',
    'bash',
    '--norc',
    '--noprofile',
  );
  const view = {
    tmux,
    press: (...keys) => tmux('send-keys', '-t', 'watch:', ...keys),
    text: () => tmux('capture-pane', '-p', '-t', 'watch:'),
    shows: (pattern) => eventually(() => expect(view.text()).toMatch(pattern)),
    modes: () =>
      tmux(
        'display',
        '-p',
        '-t',
        'watch:',
        'alternate #{alternate_on} cursor #{cursor_flag} wrap #{wrap_flag}',
      ),
  };
  // Unlike bash, a script does not put the tty's settings back by itself.
  const script = "stty -g >before; sh -c 'echo $$ >pid; exec ccperch watch'; stty -g >after";
  view.press(`cd; sh ${write('watch.sh', script)}`, 'Enter');
  await view.shows(/q quit/);
  return view;
}

test('with 30 sessions it keeps the request whole, says what is left out, and scrolls', async () => {
  for (let count = 0; count < 28; count++)
    fakeSession(`session-${count}`, { cwd: `/code/a-project-with-a-long-name-${count}` }).register(
      count < 9 ? 'busy' : 'idle',
    );
  await stage({
    id: 'asks',
    project: 'shop',
    title: 'Move the orders to the new schema',
    events: asks(bash(COMMAND)),
  });
  await stage({
    id: 'done',
    project: 'docs',
    title: '手引きを更新する',
    events: [['Stop', { last_assistant_message: 'The guide is up to date.' }]],
  });
  const { tmux, press, text, shows } = await watchInPane();

  const lines = text().split('\n');
  expect(lines.slice(0, 4)).toEqual([
    '1 waiting, 1 done, 9 working, 19 idle',
    expect.stringMatching(new RegExp(`^› ▲ Move the orders.*${COMMAND}$`)),
    expect.stringMatching(/^ {2}✓ 手引きを更新する .*The guide is up to date\./),
    expect.stringMatching(/^ {2}● /),
  ]);
  await shows(`↓ ${30 - lines.filter((line) => /^. [▲✓●○]/.test(line)).length} more`);

  press('Down');
  await shows(/^› ✓/m);
  press('End');
  await shows(/^› ○.*\n {2}↑ 10 more\n/m);
  tmux('resize-window', '-t', 'watch:', '-x', '40', '-y', '10');
  await shows(/^› ○.*\n {2}↑ 24 more\n/m);
});

test('Return goes to the selected session once the typing has paused, or says why not', async () => {
  const tmux = privateTmux();
  const shop = sessionInPane(tmux, 'shop', 'new-session', '-s', 'work');
  await shop.hook('PermissionRequest', bash('make'));
  const { press, shows } = await watchInPane(tmux);
  press('y', '1', 'Enter');
  await shows(/No terminal is attached to its tmux/);

  await attach(tmux, 'watch');
  // One burst, as from a key that is held, and then a key that takes the jump back.
  press('Enter', 'Enter', '1', 'Enter', 'Down');
  await sleep(1500);
  expect(shownPanes(tmux)).not.toEqual([shop.pane]);
  press('Enter');
  await eventually(() => expect(shownPanes(tmux)).toEqual([shop.pane]));
  expect(await sessionsNow()).toMatchObject([{ status: 'permission' }]);
});

test.each([
  ['q', ({ press }) => press('q')],
  ['Ctrl-C', ({ press }) => press('C-c')],
  ['SIGTERM', () => process.kill(Number(read('pid')), 'SIGTERM')],
  ['SIGHUP', () => process.kill(Number(read('pid')), 'SIGHUP')],
])('after %s the terminal is as it was', async (_, end) => {
  const view = await watchInPane();
  expect(view.modes()).toBe('alternate 1 cursor 0 wrap 0');
  end(view);
  await eventually(() => expect([view.modes(), read('after')]).toEqual([RESTORED, read('before')]));
  expect(view.text()).toMatch(/^\$ cd; sh /m);
});

test('Ctrl-Z gives the terminal back, and fg takes it again', async () => {
  const { press, shows, modes } = await watchInPane();
  press('C-z');
  await shows(/Stopped/);
  await eventually(() => expect(modes()).toBe(RESTORED));
  press('fg', 'Enter');
  await shows(/^No sessions\n+q quit$/);
  press('q');
  await eventually(() => expect(modes()).toBe(RESTORED));
});
