// The macOS steps, as data.
import { enclosingAppOf } from '../../src/agents/claude/source/identity';
import { stepsFor } from '../../src/terminals/apps';
import { GHOSTTY, ITERM as ITERM_SCRIPT, TERMINAL_APP } from '../../src/terminals/scripts';

const open = (...args) => ['/usr/bin/open', ...args];
const raise = (bundleId) => open('-b', bundleId);
const osascript = (script, ...values) => ['/usr/bin/osascript', '-e', script, '--', ...values];

function commandsFor(variables, more = {}, platform = 'darwin') {
  const { select, raise } = stepsFor(
    { variables, tty: '/dev/ttys004', cwd: '/code/shop', ...more },
    platform,
  );
  return [select, raise].flatMap((command) => (command ? [[command.program, ...command.args]] : []));
}

const ITERM = { TERM_PROGRAM: 'iTerm.app', ITERM_SESSION_ID: 'w0t1p0:5F-3A' };
const CURSOR = 'com.todesktop.230313mzl4w4u92';
const DESKTOP = 'com.anthropic.claudefordesktop';
const ROOT = { projectRoot: '/code/shop' };

test.each(
  Object.entries({
    Terminal: [
      { TERM_PROGRAM: 'Apple_Terminal' },
      [osascript(TERMINAL_APP, '/dev/ttys004'), raise('com.apple.Terminal')],
    ],
    iTerm2: [ITERM, [open('iterm2:reveal?sessionid=w0t1p0:5F-3A'), raise('com.googlecode.iterm2')]],
    Ghostty: [
      { TERM_PROGRAM: 'ghostty' },
      [osascript(GHOSTTY, '/dev/ttys004', '/code/shop'), raise('com.mitchellh.ghostty')],
    ],
    WezTerm: [
      { TERM_PROGRAM: 'WezTerm', WEZTERM_PANE: '7' },
      [['wezterm', 'cli', 'activate-pane', '--pane-id', '7'], raise('com.github.wez.wezterm')],
    ],
    kitty: [
      { KITTY_WINDOW_ID: '3', KITTY_LISTEN_ON: 'unix:/tmp/k' },
      [
        ['kitten', '@', '--to', 'unix:/tmp/k', 'focus-window', '--match', 'id:3'],
        raise('net.kovidgoyal.kitty'),
      ],
    ],
    Warp: [
      { TERM_PROGRAM: 'WarpTerminal', WARP_FOCUS_URL: 'warp://session/ab' },
      [open('warp://session/ab'), raise('dev.warp.Warp-Stable')],
    ],
    'VS Code, started from iTerm2': [
      { ...ITERM, TERM_PROGRAM: 'vscode', __CFBundleIdentifier: 'com.googlecode.iterm2' },
      [open('-b', 'com.microsoft.VSCode', '/code/shop'), raise('com.microsoft.VSCode')],
      ROOT,
    ],
    Cursor: [
      { TERM_PROGRAM: 'vscode', __CFBundleIdentifier: CURSOR },
      [open('-b', CURSOR, '/code/shop'), raise(CURSOR)],
      ROOT,
    ],
    Zed: [{ TERM_PROGRAM: 'zed' }, [open('-b', 'dev.zed.Zed', '/code/shop'), raise('dev.zed.Zed')], ROOT],
    'Claude Desktop, started from iTerm2': [
      ITERM,
      [open('-b', DESKTOP, 'claude://code/continue?session=local_5f-3a'), raise(DESKTOP)],
      enclosingAppOf('claude-desktop', 'local_5f-3a'),
    ],
    'Claude Desktop, with an id of an unknown kind': [
      {},
      [raise(DESKTOP)],
      enclosingAppOf('claude-desktop-3p', 'local_a&q=x'),
    ],
    "the editor's extension": [
      { __CFBundleIdentifier: CURSOR },
      [open('-b', CURSOR, '/code/shop'), raise(CURSOR)],
      { ...ROOT, ...enclosingAppOf('claude-vscode') },
    ],
    'iTerm2, with an id that has more in it': [
      { ...ITERM, ITERM_SESSION_ID: 'a&command=x' },
      [osascript(ITERM_SCRIPT, '/dev/ttys004'), raise('com.googlecode.iterm2')],
    ],
    'any other app': [{ __CFBundleIdentifier: 'org.alacritty' }, [raise('org.alacritty')]],
  }),
)('%s', (_, [variables, commands, more]) => {
  expect(commandsFor(variables, more)).toEqual(commands);
});

test.each([
  ['an editor, in a subfolder', { TERM_PROGRAM: 'vscode' }, 'com.microsoft.VSCode'],
  ['kitty without remote control', { KITTY_WINDOW_ID: '3' }, 'net.kovidgoyal.kitty'],
  [
    'a Warp address of another scheme',
    { TERM_PROGRAM: 'WarpTerminal', WARP_FOCUS_URL: 'file:///x.app' },
    'dev.warp.Warp-Stable',
  ],
  [
    "an unknown app with iTerm2's variables",
    { ...ITERM, __CFBundleIdentifier: 'com.jetbrains.goland' },
    'com.jetbrains.goland',
  ],
])('for %s, only the app is raised', (_, variables, bundleId) => {
  expect(commandsFor(variables)).toEqual([raise(bundleId)]);
});

test('a folder name reaches AppleScript only as an argument', () => {
  const cwd = '/code/"; do shell script "touch x';
  expect(commandsFor({ TERM_PROGRAM: 'ghostty' }, { cwd })[0]).toEqual(
    osascript(GHOSTTY, '/dev/ttys004', cwd),
  );
});

test("on X11 a window is raised, but not one that an editor's terminal inherited", () => {
  expect(commandsFor({ WINDOWID: '42' }, {}, 'linux')).toEqual([['xdotool', 'windowactivate', '42']]);
  expect(commandsFor({ WINDOWID: '42', TERM_PROGRAM: 'vscode' }, {}, 'linux')).toEqual([]);
});

test("a thread of Codex's desktop app is opened by its link, in that app", () => {
  const app = { name: 'Codex', bundleId: 'com.openai.codex', link: 'codex://threads/01a2' };
  expect(commandsFor({}, { app })).toEqual([open('-b', app.bundleId, app.link), raise(app.bundleId)]);
});
