/** The only part of the environment that is stored; the rest can hold tokens. */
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
  /** Shows this very session. Leave it out if it could start another. */
  link?: string;
}

/** Where a session runs: what the monitor knows and the jump needs. */
export interface Place {
  pid?: number;
  cwd: string;
  /** The folder that an editor would have open: for a worktree, its repository. */
  projectFolder?: string;
  /** Absent for the default account. */
  configDir?: string;
  entrypoint?: string;
  /** Set when an agent's own app runs it. */
  app?: AgentApp;
  /** Set when an extension of VS Code, or of one of its forks, runs it. */
  isInEditor?: boolean;
  /** Absent until one of the session's hooks has run. */
  terminal?: TerminalVariables;
  /** Set for a background session, which has no terminal. */
  job?: { id: string; attachCommand: string };
}

/** What its terminal says of a session's tab. */
export interface Tab {
  /** What people know it by, such as tmux's `session:window`. */
  name?: string;
  /** Set when no terminal shows it: a detached tmux, or a background session. */
  attachCommand?: string;
}
