// From the real hook, through the list, to what each terminal is asked.
import fs from 'node:fs';
import { GHOSTTY, ITERM as ITERM_SCRIPT, TERMINAL_APP } from '../../../src/terminals/scripts';
import { inHome, read, write } from '../../support/files';
import { ccperch, SILENT_SUCCESS, start } from '../../support/processes';
import { eventually } from '../../support/waiting';
import { settleIn } from '../rig/app';
import {
  AS_IF_MAC,
  callsOf,
  helperCalls,
  ITERM,
  ITERM_JUMP,
  launchOnMac,
  macProgram,
  macSession,
} from '../rig/mac';
import { playing, startScreen } from '../rig/multiplexers';
import { openXterm, sessionInPane, shownPanes } from '../rig/terminal';
import { privateTmux } from '../rig/tmux';

/** A session whose process has a tty. */
async function sessionIn(id, env) {
  start('script', ['-qc', playing(id).join(' '), '/dev/null']);
  const pid = await eventually(() => Number(read(`${id}.pid`)));
  write(`code/${id}/.git/HEAD`, '');
  const cwd = inHome('code', id);
  await macSession(id, { pid, cwd, env }).hook('UserPromptSubmit');
  return { cwd, tty: fs.readlinkSync(`/proc/${pid}/fd/0`) };
}

const raise = (bundleId) => ['open', '-b', bundleId];
const script = (text, ...values) => ['osascript', '-e', text, '--', ...values];
const jumps = () => callsOf('open', 'osascript', 'wezterm', 'kitten');

const TERMINALS = {
  terminal: [
    { TERM_PROGRAM: 'Apple_Terminal' },
    ({ tty }) => [script(TERMINAL_APP, tty), raise('com.apple.Terminal')],
  ],
  iterm: [ITERM, () => ITERM_JUMP],
  ghostty: [
    { TERM_PROGRAM: 'ghostty' },
    ({ tty, cwd }) => [script(GHOSTTY, tty, cwd), raise('com.mitchellh.ghostty')],
  ],
  wezterm: [
    { TERM_PROGRAM: 'WezTerm', WEZTERM_PANE: '7' },
    () => [['wezterm', 'cli', 'activate-pane', '--pane-id', '7'], raise('com.github.wez.wezterm')],
  ],
  kitty: [
    { KITTY_WINDOW_ID: '3', KITTY_LISTEN_ON: 'unix:/k' },
    () => [
      ['kitten', '@', '--to', 'unix:/k', 'focus-window', '--match', 'id:3'],
      raise('net.kovidgoyal.kitty'),
    ],
  ],
  warp: [
    { TERM_PROGRAM: 'WarpTerminal', WARP_FOCUS_URL: 'warp://session/ab' },
    () => [['open', 'warp://session/ab'], raise('dev.warp.Warp-Stable')],
  ],
  code: [
    { TERM_PROGRAM: 'vscode' },
    ({ cwd }) => [[...raise('com.microsoft.VSCode'), cwd], raise('com.microsoft.VSCode')],
  ],
  zed: [{ TERM_PROGRAM: 'zed' }, ({ cwd }) => [[...raise('dev.zed.Zed'), cwd], raise('dev.zed.Zed')]],
  desktop: [{ CLAUDE_CODE_ENTRYPOINT: 'claude-desktop' }, () => [raise('com.anthropic.claudefordesktop')]],
  other: [{ __CFBundleIdentifier: 'org.alacritty' }, () => [raise('org.alacritty')]],
};

async function goThere(app, title) {
  write('mac/calls', '');
  await app.open();
  await app.page.locator('.row .title').getByText(title, { exact: true }).click();
  // The list closes once the terminal has been asked for everything.
  await eventually(async () => !(await app.isOpen()));
}

test('a click on a row asks each terminal for its tab', async () => {
  await settleIn();
  const app = await launchOnMac();
  for (const [id, [env, expected]] of Object.entries(TERMINALS)) {
    const session = await sessionIn(id, env);
    await goThere(app, id);
    expect(jumps()).toEqual(expected(session));
  }
});

test('refused automation is explained in a banner, and a Ghostty too old to be scripted is not', async () => {
  await settleIn();
  for (const id of ['terminal', 'ghostty']) await sessionIn(id, TERMINALS[id][0]);
  const app = await launchOnMac();
  macProgram(
    'osascript',
    'echo "syntax error: Expected class name but found identifier. (-2741)" >&2; exit 1',
  );
  await goThere(app, 'ghostty');
  expect([jumps().at(-1), helperCalls()]).toEqual([raise('com.mitchellh.ghostty'), []]);

  macProgram('osascript', 'echo "Not authorized to send Apple events to Terminal. (-1743)" >&2; exit 1');
  await goThere(app, 'terminal');
  await eventually(() => expect(helperCalls()).toEqual([expect.stringContaining('Automation')]));
});

const inIterm = (...command) =>
  openXterm(['env', ...Object.entries(ITERM).map((pair) => pair.join('=')), ...command]);

test("in tmux it is the client's tab that is revealed, which ps tells", async () => {
  const tmux = privateTmux();
  tmux('new-session', '-d', 'sleep', '3600');
  const shop = sessionInPane(tmux, 'shop', 'new-window');
  // With no hook, and no environment to be seen, the pane is found by the tty and its server's socket.
  shop.register('idle', { procStart: undefined });
  await inIterm('tmux', '-S', tmux.socket, 'attach');
  await eventually(() => tmux('list-clients'));
  expect(await ccperch(['focus', 'shop'], AS_IF_MAC)).toEqual(SILENT_SUCCESS);
  expect([jumps(), shownPanes(tmux)]).toEqual([ITERM_JUMP, [shop.pane]]);
});

test("in screen it is the present client's tab, which lsof tells", async () => {
  const { detach, lookAway, isShopShown } = await startScreen(AS_IF_MAC);
  lookAway();
  detach();
  // Apple's screen hides its variables, so the program that provides its tty has to tell.
  const server = write('iTermServer-3.5', fs.readFileSync('/usr/bin/script'), 0o755);
  await inIterm(`SCREENDIR=${inHome('screens')}`, server, '-qc', 'exec screen -x work', '/dev/null');
  await eventually(async () => expect(await ccperch(['focus', 'shop'], AS_IF_MAC)).toEqual(SILENT_SUCCESS));
  const byTty = [script(ITERM_SCRIPT, expect.stringMatching(/^\/dev\/pts/)), raise('com.googlecode.iterm2')];
  expect([jumps(), isShopShown()]).toEqual([byTty, true]);
});
