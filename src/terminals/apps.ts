// How to reach a tab in each terminal or editor, as data. To add one, add an entry to APPS.
import type { AgentApp } from '../model/place';
import type { ProgramCall } from '../system/programs';
import { GHOSTTY, ITERM, TERMINAL_APP } from './scripts';
import type { Terminal } from './terminal';

export interface Steps {
  app: string;
  /** Picks the tab. Absent when it can't be identified. */
  select?: ProgramCall;
  /** Brings the app or its window to the front. */
  raise?: ProgramCall;
}

interface TerminalApp {
  name: string;
  /** The app's usual bundle id comes first. */
  bundleIds: string[];
  /** Set for a family of apps whose members can't all be listed. */
  hasForks?: true;
  matches: (terminal: Terminal) => boolean;
  select?: (terminal: Terminal, bundleId: string) => ProgramCall | undefined;
  /** Whether `select` also works off macOS. */
  worksOnLinux?: true;
  /** On X11 it puts its own window's id into WINDOWID. */
  setsWindowId?: true;
}

/** The first script for an app waits while macOS asks for the user's consent. */
const CONSENT_TIMEOUT_MS = 60_000;

const program =
  (name: string) =>
  (terminal: Terminal): boolean =>
    terminal.variables.TERM_PROGRAM === name;

const open = (...args: string[]): ProgramCall => ({ program: '/usr/bin/open', args });

const appleScript = (script: string, ...values: string[]): ProgramCall => ({
  program: '/usr/bin/osascript',
  args: ['-e', script, '--', ...values],
  timeoutMs: CONSENT_TIMEOUT_MS,
});

const openProject: TerminalApp['select'] = ({ projectRoot }, bundleId) =>
  projectRoot ? open('-b', bundleId, projectRoot) : undefined;

const matching = (pattern: RegExp, value = ''): string | undefined => pattern.exec(value)?.[0];

// An app started from a terminal inherits that terminal's variables. So the apps that can be recognised without
// TERM_PROGRAM come first.
const APPS: TerminalApp[] = [
  {
    name: 'The editor',
    bundleIds: ['com.microsoft.VSCode'],
    hasForks: true,
    matches: (terminal) => terminal.isInEditor === true || program('vscode')(terminal),
    select: openProject,
  },
  {
    name: 'kitty',
    bundleIds: ['net.kovidgoyal.kitty'],
    worksOnLinux: true,
    setsWindowId: true,
    matches: ({ variables: { TERM, TERM_PROGRAM, KITTY_WINDOW_ID } }) =>
      TERM === 'xterm-kitty' || (!TERM_PROGRAM && !!KITTY_WINDOW_ID),
    select: ({ variables }) => {
      const [socket, id] = [
        matching(/^unix:.+/, variables.KITTY_LISTEN_ON),
        matching(/^\d+$/, variables.KITTY_WINDOW_ID),
      ];
      if (!socket || !id) return undefined;
      const args = ['@', '--to', socket, 'focus-window', '--match', `id:${id}`];
      return { program: 'kitten', args, folders: ['/Applications/kitty.app/Contents/MacOS'] };
    },
  },
  {
    name: 'Zed',
    bundleIds: ['dev.zed.Zed', 'dev.zed.Zed-Preview'],
    matches: program('zed'),
    select: openProject,
  },
  {
    name: 'Terminal',
    bundleIds: ['com.apple.Terminal'],
    matches: program('Apple_Terminal'),
    select: ({ tty }) => (tty ? appleScript(TERMINAL_APP, tty) : undefined),
  },
  {
    name: 'iTerm2',
    bundleIds: ['com.googlecode.iterm2'],
    matches: program('iTerm.app'),
    select: ({ variables, tty }) => {
      // The link is preferred, because macOS asks for the user's consent to a script but not to a link.
      const id = matching(/^[\w:-]+$/, variables.ITERM_SESSION_ID);
      if (id) return open(`iterm2:reveal?sessionid=${id}`);
      return tty ? appleScript(ITERM, tty) : undefined;
    },
  },
  {
    name: 'Ghostty',
    bundleIds: ['com.mitchellh.ghostty'],
    matches: program('ghostty'),
    select: ({ tty = '', cwd = '' }) => (tty || cwd ? appleScript(GHOSTTY, tty, cwd || '?') : undefined),
  },
  {
    name: 'WezTerm',
    bundleIds: ['com.github.wez.wezterm'],
    worksOnLinux: true,
    matches: program('WezTerm'),
    select: ({ variables: { WEZTERM_PANE, WEZTERM_UNIX_SOCKET } }) => {
      const pane = matching(/^\d+$/, WEZTERM_PANE);
      if (!pane) return undefined;
      const [args, env] = [
        ['cli', 'activate-pane', '--pane-id', pane],
        WEZTERM_UNIX_SOCKET ? { WEZTERM_UNIX_SOCKET } : undefined,
      ];
      return { program: 'wezterm', args, env, folders: ['/Applications/WezTerm.app/Contents/MacOS'] };
    },
  },
  {
    name: 'Warp',
    bundleIds: ['dev.warp.Warp-Stable', 'dev.warp.Warp-Preview'],
    matches: program('WarpTerminal'),
    select: ({ variables }) => {
      const url = matching(/^warp(preview)?:\/\/session\/[\w-]+$/, variables.WARP_FOCUS_URL);
      return url ? open(url) : undefined;
    },
  },
];

export function stepsFor(terminal: Terminal, platform: NodeJS.Platform): Steps {
  const app = APPS.find(({ matches }) => matches(terminal));
  if (platform !== 'darwin') return x11Steps(terminal, app);
  return terminal.app ? agentAppSteps(terminal.app) : macSteps(terminal, app);
}

const agentAppSteps = ({ name, bundleId, link }: AgentApp): Steps => ({
  app: name,
  select: link ? open('-b', bundleId, link) : undefined,
  raise: open('-b', bundleId),
});

function macSteps(terminal: Terminal, named?: TerminalApp): Steps {
  const reported = matching(/^\w[\w.-]*$/, terminal.variables.__CFBundleIdentifier);
  const owner = APPS.find(({ bundleIds }) => reported && bundleIds.includes(reported));
  const app = named ?? (terminal.variables.TERM_PROGRAM ? undefined : owner);
  // An unknown app may have inherited the variables of a known one. So it is only brought to the front, and no tab is
  // selected.
  const isUnknownApp = reported && !owner && !app?.hasForks;
  if (!app || isUnknownApp) return { app: 'The app', raise: reported ? open('-b', reported) : undefined };

  const bundleId = (owner && owner !== app ? undefined : reported) ?? app.bundleIds[0] ?? '';
  return { app: app.name, select: app.select?.(terminal, bundleId), raise: open('-b', bundleId) };
}

function x11Steps(terminal: Terminal, app?: TerminalApp): Steps {
  // An app that sets no WINDOWID may have inherited the id of another window, so the id is ignored there.
  const setsWindowId = !app || app.setsWindowId;
  const window = setsWindowId ? matching(/^[1-9]\d*$/, terminal.variables.WINDOWID) : undefined;
  return {
    app: app?.name ?? 'The window',
    select: app?.worksOnLinux && app.select?.(terminal, ''),
    raise: window ? { program: 'xdotool', args: ['windowactivate', window] } : undefined,
  };
}
