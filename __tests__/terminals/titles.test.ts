// Reading a terminal's title. The outputs have the shapes of `wezterm cli list --format json` and `kitten @ ls`.
import { Machine } from '../../src/system/programs';
import { readTitle } from '../../src/terminals/titles';

const WAITING = '[ ! ] Action Required | Ship it | shop';
const WEZTERM = { TERM_PROGRAM: 'WezTerm', WEZTERM_PANE: '1', WEZTERM_UNIX_SOCKET: '/tmp/gui-sock-7' };
const KITTY = { TERM: 'xterm-kitty', KITTY_WINDOW_ID: '3', KITTY_LISTEN_ON: 'unix:/tmp/kitty-7' };

const WEZTERM_PANES = JSON.stringify([
  { pane_id: 0, title: 'A pane on another machine', tty_name: null },
  { pane_id: 2, title: 'zsh', tty_name: '/dev/ttys0040' },
  { pane_id: 1, title: WAITING, tab_title: 'Work', window_title: 'zsh', tty_name: '/dev/ttys004' },
]);
// Tabs and top-level windows have ids and titles of their own.
const KITTY_WINDOWS = JSON.stringify([
  { id: 3, tabs: [{ id: 3, title: 'zsh', windows: [{ id: 1, title: 'zsh' }] }] },
  {
    id: 4,
    tabs: [
      {
        id: 5,
        title: 'vim',
        windows: [
          { id: 33, title: 'vim' },
          { id: 3, title: WAITING },
        ],
      },
    ],
  },
]);

/** Without an output, the terminal's program fails. */
async function read(variables, output?, tty = '/dev/ttys004') {
  const calls = [];
  const machine = new Machine(async (call) => {
    calls.push(call);
    return output === undefined ? { ok: false, kind: 'failed', error: 'No.' } : { ok: true, output };
  }, 'darwin');
  return { title: await readTitle({ variables, tty }, machine), calls };
}

test("WezTerm gives the title of the pane on that tty, from the session's own WezTerm, and starts none", async () => {
  expect(await read(WEZTERM, WEZTERM_PANES)).toMatchObject({
    title: WAITING,
    calls: [
      {
        program: 'wezterm',
        args: ['cli', '--no-auto-start', 'list', '--format', 'json'],
        env: { WEZTERM_UNIX_SOCKET: '/tmp/gui-sock-7' },
      },
    ],
  });
});

test("kitty gives the title of the session's window, and not of a tab with the same id", async () => {
  expect(await read(KITTY, KITTY_WINDOWS)).toMatchObject({
    title: WAITING,
    calls: [{ program: 'kitten', args: ['@', '--to', 'unix:/tmp/kitty-7', 'ls'] }],
  });
});

test('a pane or window that has closed has no title', async () => {
  expect((await read(WEZTERM, WEZTERM_PANES, '/dev/ttys009')).title).toBeUndefined();
  expect((await read({ ...KITTY, KITTY_WINDOW_ID: '4' }, KITTY_WINDOWS)).title).toBeUndefined();
});

test.each([undefined, '', 'Remote control is disabled', '{}', '[{"title":7}]'])(
  'the output %j is no title',
  async (output) => {
    for (const variables of [WEZTERM, KITTY]) expect((await read(variables, output)).title).toBeUndefined();
  },
);

test.each([
  ['kitty without remote control', { ...KITTY, KITTY_LISTEN_ON: undefined }],
  ['kitty on a network port', { ...KITTY, KITTY_LISTEN_ON: 'tcp:localhost:7' }],
  ['screen that was started in WezTerm', { ...WEZTERM, STY: '7.main' }],
  ['Zellij that was started in kitty', { ...KITTY, ZELLIJ_SESSION_NAME: 'main' }],
  ['Terminal, which would ask for consent', { TERM_PROGRAM: 'Apple_Terminal' }],
])('nothing is run for %s', async (_, variables) => {
  expect(await read(variables, '')).toEqual({ title: undefined, calls: [] });
});

test('tmux is asked, and not the terminal that it was started in', async () => {
  const panes = `/dev/ttys0040 zsh\n/dev/ttys004 ${WAITING}`;
  expect(await read({ ...KITTY, TMUX: '/tmp/tmux-501/default,7,0', TMUX_PANE: '%1' }, panes)).toMatchObject({
    title: WAITING,
    calls: [{ program: 'tmux' }],
  });
});
