// Shows a pane in a tmux client, and says which terminal that client runs in.
import { shellWord } from '../model/text';
import type { ProgramCall, Run } from '../system/programs';
import type { Terminal } from './apps';
import { variablesOf } from './inspect';

interface Pane {
  id: string;
  window: string;
  session: string;
  tty: string;
}

interface Client {
  tty: string;
  pid: number;
  session: string;
  activity: number;
  isControl: boolean;
}

/** Undefined when the terminal is not a pane after all. */
export type TmuxOutcome = { client: Terminal } | { problem: string } | undefined;

export async function showPane({ variables, tty }: Terminal, run: Run): Promise<TmuxOutcome> {
  const socket = /^(\/.*),\d+,-?\d+$/.exec(variables.TMUX ?? '')?.[1];
  if (!socket) return undefined;
  const tmux = (...args: string[]): ProgramCall => ({ program: 'tmux', args: ['-S', socket, ...args] });
  const listing = await run(
    tmux('list-panes', '-a', '-F', PANE_FORMAT, ';', 'list-clients', '-F', CLIENT_FORMAT),
  );
  const isSurelyTmux = (variables.TERM_PROGRAM ?? 'tmux') === 'tmux';
  if (!listing.ok) return isSurelyTmux ? { problem: `tmux could not be asked: ${listing.error}` } : undefined;

  // A program started from a pane inherits TMUX_PANE, so the tty has the last word.
  const { panes, clients } = parseListing(listing.output);
  const isIt = (pane: Pane): boolean =>
    tty ? pane.tty === tty : isSurelyTmux && pane.id === variables.TMUX_PANE;
  const { pane, client } = choose(panes.filter(isIt), clients);
  if (!pane) return undefined;

  const target = `${pane.session}:${pane.window}.${pane.id}`;
  const switching = client ? [';', 'switch-client', '-c', client.tty, '-t', target] : [];
  const shown = await run(
    tmux('select-window', '-t', target, ';', 'select-pane', '-t', target, ...switching),
  );
  if (!shown.ok) return { problem: `tmux could not show the pane: ${shown.error}` };
  if (!client) {
    return {
      problem: `No terminal is attached to its tmux. Run: tmux -S ${shellWord(socket)} attach -t ${shellWord(pane.session)}`,
    };
  }

  const outer = await variablesOf(client.pid, run);
  // In iTerm2's tmux mode the client's own tab is not where the pane shows.
  const { TERM_PROGRAM, __CFBundleIdentifier } = outer;
  return {
    client: client.isControl
      ? { variables: { TERM_PROGRAM, __CFBundleIdentifier } }
      : { variables: outer, tty: client.tty },
  };
}

const PANE_FORMAT = 'pane #{pane_id} #{window_id} #{session_id} #{pane_tty}';
const CLIENT_FORMAT =
  'client #{client_pid} #{client_activity} #{client_control_mode} #{session_id} #{client_name}';

function parseListing(output: string): { panes: Pane[]; clients: Client[] } {
  const linesOf = (kind: string): string[][] =>
    output.split('\n').flatMap((line) => (line.startsWith(`${kind} `) ? [line.split(' ').slice(1)] : []));
  return {
    panes: linesOf('pane').map(([id = '', window = '', session = '', tty = '']) => ({
      id,
      window,
      session,
      tty,
    })),
    clients: linesOf('client').map(([pid, activity, control, session = '', tty = '']) => ({
      tty,
      pid: Number(pid),
      session,
      activity: Number(activity),
      isControl: control === '1',
    })),
  };
}

/** A pane is listed once for each session that has it. A client already there beats the one used last. */
function choose(listings: Pane[], clients: Client[]): { pane?: Pane; client?: Client } {
  const latestFirst = clients.toSorted((a, b) => b.activity - a.activity);
  const listingFor = (client?: Client): Pane | undefined =>
    listings.find(({ session }) => session === client?.session);
  const client = latestFirst.find(listingFor) ?? latestFirst[0];
  return { pane: listingFor(client) ?? listings[0], client };
}
