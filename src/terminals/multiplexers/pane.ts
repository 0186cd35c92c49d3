import type { Tab } from '../../model/place';
import type { Machine } from '../../system/programs';
import type { Terminal } from '../terminal';

/** Why a session could not be reached. */
export interface Obstacle {
  problem: string;
  /** A command that the user can run to get there. */
  command?: string;
}

/** The terminal to bring to the front next, and whether a multiplexer shows the session's pane. */
export type ShowResult = { terminal: Terminal; isPaneShown: boolean } | Obstacle;

/** A session's place in a multiplexer. */
export interface Pane extends Tab {
  /** Shows the pane in a client, and gives that client's terminal. */
  show(): Promise<ShowResult>;
}

/** Undefined when the terminal is not one of this multiplexer's panes. */
export type FindPane = (terminal: Terminal, machine: Machine) => Promise<Pane | undefined>;

export const detached = (multiplexer: string, command: string): Obstacle => ({
  problem: `No terminal is attached to its ${multiplexer}. Run: ${command}`,
  command,
});
