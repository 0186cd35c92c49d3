// What the user is told on a Mac. tmux and X11 run for real in the desktop suite.
import { splitWorktree } from '../../src/agents/claude/formats/worktree';
import { focus } from '../../src/terminals/focus';
import { showInMultiplexers } from '../../src/terminals/multiplexers/nesting';
import { Machine } from '../../src/system/programs';
import { ITERM, NO_SUCH_TAB, TERMINAL_APP } from '../../src/terminals/scripts';
import { inHome, write } from '../support/files';

/** `failures` holds what each program would print as it fails. */
async function onMac(place, failures = {}) {
  const commands = [];
  async function run({ program, args }) {
    commands.push([program, ...args]);
    return failures[program]
      ? { ok: false, error: failures[program] }
      : {
          ok: true,
          output: '    7     1 S+   ttys004  claude           Wed Aug  5 17:07:24 2026     claude',
        };
  }
  return { ...(await focus({ pid: 7, cwd: '/code/shop', ...place }, new Machine(run, 'darwin'))), commands };
}

const TERMINAL = { terminal: { TERM_PROGRAM: 'Apple_Terminal' } };

test('a refusal of automation still raises the app, and says where to allow it', async () => {
  const refusal = { '/usr/bin/osascript': 'Not authorized to send Apple events to Terminal. (-1743)' };
  expect(await onMac(TERMINAL, refusal)).toMatchObject({
    moved: true,
    problem: expect.stringMatching(/Privacy & Security › Automation, under ccperch or the terminal/),
  });
});

test('a tab that is gone raises only the app', async () => {
  const { moved, problem, commands } = await onMac(TERMINAL, {
    '/usr/bin/osascript': `execution error: No such tab (${NO_SUCH_TAB})`,
  });
  expect([moved, problem, commands.at(-1)]).toEqual([
    true,
    undefined,
    ['/usr/bin/open', '-b', 'com.apple.Terminal'],
  ]);
});

test.each([
  'A identifier can’t go after this identifier. (-2740)',
  'Expected class name but found identifier. (-2741)',
])('a Ghostty with no scripting dictionary is raised without a complaint: %s', async (error) => {
  const ghostty = { terminal: { TERM_PROGRAM: 'ghostty' } };
  const { moved, problem } = await onMac(ghostty, {
    '/usr/bin/osascript': `120:128: syntax error: ${error}`,
  });
  expect([moved, problem]).toEqual([true, undefined]);
});

test.each([
  ['Zellij', { ZELLIJ_SESSION_NAME: 'work', ZELLIJ_PANE_ID: '0' }],
  ['screen', { STY: '4711.work', WINDOW: '0' }],
])(
  'when the client of %s is not found, the tab that started it is not taken for it',
  async (_, variables) => {
    const terminal = { ...variables, TERM_PROGRAM: 'iTerm.app', ITERM_SESSION_ID: 'w0t1p0:5F' };
    const { commands } = await onMac({ terminal });
    expect(commands.filter(([program]) => program !== '/bin/ps')).toEqual([
      ['/usr/bin/open', '-b', 'com.googlecode.iterm2'],
    ]);
  },
);

test('with no sign of a host it names the tty', async () => {
  expect(await onMac({ terminal: {} })).toMatchObject({
    moved: false,
    problem: expect.stringContaining('/dev/ttys004'),
  });
});

test('a background session says how to attach', async () => {
  expect(await onMac({ job: { id: 'a1', attachCommand: 'claude attach a1' } })).toEqual({
    moved: false,
    problem: expect.stringContaining('claude attach a1'),
    command: 'claude attach a1',
    commands: [],
  });
});

test.each([
  ['shop', true],
  ['shop/.claude/worktrees/fix', true],
  ['shop/src', false],
  ['notes', false],
])('an editor in %s is asked for the root: %s', async (folder, isAsked) => {
  for (const file of ['shop/.git/HEAD', `${folder}/file`]) write(file, '');
  const { commands } = await onMac({
    cwd: inHome(folder),
    projectFolder: splitWorktree(inHome(folder)).repository,
    terminal: { TERM_PROGRAM: 'vscode' },
  });
  expect(commands.flat().filter((word) => word.startsWith(inHome()))).toEqual(
    isAsked ? [inHome('shop')] : [],
  );
});

describe("Apple's ssh, whose environment is hidden", () => {
  const DATE = 'Wed Aug  5 17:07:24 2026';

  /** The commands that act, when `provider` gives its tty to a login, a shell and the ssh. */
  async function goToSshUnder(provider, { bundleId = '', shellEnvironment = '' } = {}) {
    const table = [
      `4 1 S ?? ${provider.split('/').pop().slice(0, 16)} ${DATE} ${provider}`,
      ...['login', 'zsh', 'ssh'].map(
        (name, index) => `${5 + index} ${4 + index} S ttys004 ${name} ${DATE} ${name}`,
      ),
    ];
    const commands = [];
    async function run({ program, args }) {
      if (program === '/usr/bin/plutil')
        return { ok: true, output: `${args.at(-1)}`.match(/\.app/g).length === 1 ? bundleId : 'helper' };
      if (args.includes('-A')) return { ok: true, output: table.join('\n') };
      if (args.includes('-Eww'))
        return { ok: true, output: args.at(-1) === '6' ? `zsh${shellEnvironment}` : 'ssh' };
      commands.push([program, ...args]);
      return { ok: true, output: '' };
    }
    await focus({ pid: 7, cwd: '' }, new Machine(run, 'darwin'));
    return commands.map((command) => command.slice(2));
  }

  test.each([
    [
      '/System/Applications/Utilities/Terminal.app/Contents/MacOS/Terminal',
      'com.apple.Terminal',
      [TERMINAL_APP],
    ],
    ['/Users/dev/Library/Application Support/iTerm2/iTermServer-3.5.4', 'com.googlecode.iterm2', [ITERM]],
    [
      '/Applications/My Code.app/Contents/Frameworks/Helper.app/Contents/MacOS/Helper',
      'com.example.code',
      [],
    ],
  ])('is found by its tty under %s', async (provider, bundleId, scripts) => {
    expect(await goToSshUnder(provider, { bundleId })).toEqual([
      ...scripts.map((script) => [script, '--', '/dev/ttys004']),
      [bundleId],
    ]);
  });

  test('is found by the variables of a shell that shows them', async () => {
    const shellEnvironment = ' TERM_PROGRAM=WezTerm WEZTERM_PANE=3';
    expect(await goToSshUnder('wezterm-gui', { shellEnvironment })).toEqual([
      ['activate-pane', '--pane-id', '3'],
      ['com.github.wez.wezterm'],
    ]);
  });

  test('raises no app that is only named in an argument', async () => {
    expect(
      await goToSshUnder('/bin/runner /Applications/Notes.app/Contents/x', { bundleId: 'notes' }),
    ).toEqual([]);
  });
});

// The Zellij that the desktop suite can install is older than `focus-pane-id`.
test('Zellij is told to focus the pane, and the pane counts as shown once its client has it', async () => {
  const socket = write('zellij/contract_version_1/work', '');
  const date = 'Wed Aug  5 17:07:24 2026';
  let focused = 'terminal_0';
  async function run({ program, args }) {
    if (args[2] === 'focus-pane-id') focused = args[3];
    const outputs = {
      '/bin/ps': [
        `7 70 S+ ttys004 claude ${date} claude`,
        `70 1 S ?? zellij ${date} /bin/zellij --server ${socket}`,
        `80 1 S+ ttys001 zellij ${date} zellij attach work`,
      ],
      lsof: ['p70', 'd0xa1', `n${socket}`, 'p80', 'd0xb1', 'n->0xa1'],
      '/bin/zellij': ['CLIENT_ID ZELLIJ_PANE_ID RUNNING_COMMAND', `1         ${focused}     claude`],
    };
    return { ok: true, output: outputs[program].join('\n') };
  }
  const place = { pid: 7, cwd: '', terminal: { ZELLIJ_SESSION_NAME: 'work', ZELLIJ_PANE_ID: '3' } };
  expect(await showInMultiplexers(place, new Machine(run, 'darwin'))).toMatchObject({
    isPaneShown: true,
    terminal: { tty: '/dev/ttys001' },
  });
});
