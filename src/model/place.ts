/** Only these environment variables are stored, because others can hold tokens. */
const TERMINAL_VARIABLES = [
  'TERM',
  'TERM_PROGRAM',
  '__CFBundleIdentifier',
  'ITERM_SESSION_ID',
  'WEZTERM_PANE',
  'WEZTERM_UNIX_SOCKET',
  'KITTY_WINDOW_ID',
  'KITTY_LISTEN_ON',
  'WARP_FOCUS_URL',
  'TMUX',
  'TMUX_PANE',
  'ZELLIJ_SESSION_NAME',
  'ZELLIJ_PANE_ID',
  'STY',
  'WINDOW',
  'SSH_CONNECTION',
  'WINDOWID',
] as const;

export type TerminalVariables = Partial<Record<(typeof TERMINAL_VARIABLES)[number], string>>;

export const terminalVariablesIn = (env: Record<string, string | undefined>): TerminalVariables =>
  Object.fromEntries(TERMINAL_VARIABLES.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));

export interface AgentApp {
  name: string;
  bundleId: string;
  /** A link that opens this very session in the app. Leave it out if it could start another session. */
  link?: string;
}

/** Where a session runs. This is all that is needed to bring its terminal or app to the front. */
export interface Place {
  pid?: number;
  cwd: string;
  /** The folder that an editor would have open: for a worktree, its repository. */
  projectFolder?: string;
  /** The agent's config folder. Absent when it is the default, such as ~/.claude. */
  configDir?: string;
  entrypoint?: string;
  /** Set when the agent's own desktop app runs the session. */
  app?: AgentApp;
  /** Set when an extension of VS Code, or of one of its forks, runs the session. */
  isInEditor?: boolean;
  /** Absent until one of the session's hooks has run. */
  terminal?: TerminalVariables;
  /** Set for a background session, which has no terminal. */
  job?: { id: string; attachCommand: string };
}

/** How a terminal describes the tab that a session is in. */
export interface Tab {
  /** The name that the user knows the tab by, such as tmux's `session:window`. */
  name?: string;
  /** The command that shows the session, when it is in a detached tmux or in the background. */
  attachCommand?: string;
}
