// What a tmux server says of its panes and clients.
import type { TerminalVariables } from '../../model/place';
import type { ProgramCall } from '../../system/programs';
import type { Terminal } from '../terminal';

export interface TmuxPane {
  id: string;
  window: string;
  session: string;
  tty: string;
  /** Such as `work:1.0`. */
  address: string;
  /** Such as `work:1`, or `work:api` for a window that the user has named. */
  name: string;
}

export interface TmuxClient {
  pid: number;
  tty: string;
  session: string;
  /** The id of its active pane. */
  pane: string;
  lastInputAt: number;
  isControl: boolean;
  /** What tmux believes, which for a terminal that reports no focus is always yes. */
  isFocused: boolean;
  hasFocusEvents: boolean;
  /** What its terminal answered when asked for its name, such as `iTerm2 3.5.0`. */
  terminalName: string;
}

export interface TmuxListing {
  /** A pane is listed once for each session that has it. */
  panes: TmuxPane[];
  clients: TmuxClient[];
}

export const socketOf = ({ TMUX = '' }: TerminalVariables): string | undefined =>
  /^(\/.*),\d+,-?\d+$/.exec(TMUX)?.[1];

/** Without `-u`, tmux mangles names for an app opened from Finder, which has no locale. */
export const tmuxCall = (socket: string, ...args: string[]): ProgramCall => ({
  program: 'tmux',
  args: ['-u', '-S', socket, ...args],
});

/** A terminal started from a pane inherits tmux's variables, but sets TERM_PROGRAM anew. */
export const isSurelyTmux = ({ TERM_PROGRAM = 'tmux' }: TerminalVariables): boolean =>
  TERM_PROGRAM === 'tmux';

/**
 * Finds the terminal's pane. The tty decides where it is known, because a program started from a pane inherits
 * TMUX_PANE.
 */
export const panesOf = ({ tty, variables }: Terminal, { panes }: TmuxListing): TmuxPane[] =>
  panes.filter((pane) =>
    tty ? pane.tty === tty : isSurelyTmux(variables) && pane.id === variables.TMUX_PANE,
  );

// Names can hold spaces, so they come last. A tmux session's name can't hold a colon.
const PANE_FORMAT =
  'pane #{pane_id} #{window_id} #{session_id} #{pane_tty} #{window_index} #{pane_index} #{window_panes} ' +
  '#{session_name}:#{?automatic-rename,,#{window_name}}';
const CLIENT_FORMAT =
  'client #{client_pid} #{client_name} #{session_id} #{pane_id} #{client_activity} #{client_control_mode} ' +
  '#{client_flags} #{focus-events} #{client_termtype}';

export const listingCall = (socket: string): ProgramCall =>
  tmuxCall(socket, 'list-panes', '-a', '-F', PANE_FORMAT, ';', 'list-clients', '-F', CLIENT_FORMAT);

export function parseListing(output: string): TmuxListing {
  const linesOf = (kind: string): string[][] =>
    output.split('\n').flatMap((line) => (line.startsWith(`${kind} `) ? [line.split(' ').slice(1)] : []));
  return { panes: linesOf('pane').map(parsePane), clients: linesOf('client').map(parseClient) };
}

function parsePane(fields: string[]): TmuxPane {
  const [id = '', window = '', session = '', tty = '', windowIndex, paneIndex, paneCount, ...names] = fields;
  const [sessionName, windowName] = names.join(' ').split(/:(.*)/);
  return {
    id,
    window,
    session,
    tty,
    address: `${sessionName}:${windowIndex}.${paneIndex}`,
    name: `${sessionName}:${windowName || windowIndex}${paneCount === '1' ? '' : `.${paneIndex}`}`,
  };
}

function parseClient(fields: string[]): TmuxClient {
  const [pid, tty = '', session = '', pane = '', activity, control, flags = '', focusEvents, ...name] =
    fields;
  return {
    pid: Number(pid),
    tty,
    session,
    pane,
    lastInputAt: Number(activity) * 1000,
    isControl: control === '1',
    isFocused: flags.split(',').includes('focused'),
    hasFocusEvents: focusEvents === '1',
    terminalName: name.join(' '),
  };
}
