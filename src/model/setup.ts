// What the user can switch on for each agent, and whether that works. The settings page and `doctor` show these.

/** Whether each switch is on, by its name. A switch that the user has yet to be asked about is undefined. */
export type Choices = Record<string, boolean | undefined>;

/** Something that the user can switch on or off. The switch that is named after its agent's id turns on that agent. */
export interface Switch {
  /** Names the flags `--NAME` and `--no-NAME`, and the field that stores the choice. */
  name: string;
  /** The switch's text in the app. `answers` and `replies` have none, because the app has one switch for both. */
  label?: string;
  /** A sentence under the label, which says what switching on does. */
  hint?: string;
  /** The help for its flag. */
  help: string;
  /** What `install` prints once the switch is on or off. */
  confirmation?: { on: string; off: string };
  /** Makes the list offer the switch until the user has accepted or declined it. */
  offer?: { heading: string; text: string; button: string };
  /** Present if each host has this switch too. */
  forHosts?: { label?: string; help: string };
  /** Another switch, without which this one counts as off. */
  needs?: { name: string; hint: string; whenMissing: string; whenSwitchedOff: string };
  isOnAtFirstInstall?: boolean;
  /** Whether switching it edits the agent's hooks file. */
  changesHooks?: boolean;
}

/** Whether an agent will run our hooks. A `problem` has no full stop, so that it can be part of a sentence. */
export type Health =
  | { state: 'ok' }
  /** Installing again fixes these two. */
  | { state: 'missing' | 'stale'; problem: string }
  /** Only the user can fix these. */
  | { state: 'disabled' | 'unreadable' | 'untrusted'; problem: string };

/** An agent as the app's page knows it. */
export interface AgentStatus {
  id: string;
  name: string;
  program: string;
  switches: readonly Switch[];
  /** Whether the agent has been used on this machine. */
  isFound: boolean;
  /** Whether the agent should have our hooks. If not, its health is `ok`. */
  isInUse: boolean;
  health: Health;
}

/** An optional agent gets our hooks only when the user switches it on. Any other agent gets them at every install. */
export const isOptional = ({ id, switches }: Pick<AgentStatus, 'id' | 'switches'>): boolean =>
  switches.some(({ name }) => name === id);

/** The result of one of `doctor`'s checks. A note is worth knowing, and a fault makes the command fail. */
export interface Finding {
  level: 'ok' | 'note' | 'fault';
  text: string;
  fix?: string;
  /** What `doctor --report` prints. It must hold nothing of the user's: no path, name or program's message. */
  summary?: string;
}

/** The findings about each part of ccperch, under that part's name. */
export type Findings = Record<string, Finding[]>;

export const ok = (text: string, fix?: string): Finding => ({ level: 'ok', text, fix });
export const note = (text: string, fix?: string): Finding => ({ level: 'note', text, fix });
export const fault = (text: string, fix?: string): Finding => ({ level: 'fault', text, fix });

/** Gives a finding its line in `doctor --report`. Leave `summary` out only if the finding's text holds nothing private. */
export const reported = (finding: Finding, summary = finding.text): Finding => ({ ...finding, summary });
