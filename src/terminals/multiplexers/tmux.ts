import { oneLine, pastableWord } from '../../model/text';
import type { Machine } from '../../system/programs';
import { terminalOfProcess } from '../terminal';
import { detached, type FindPane, type ShowResult } from './pane';
import {
  isSurelyTmux,
  listingCall,
  panesOf,
  parseListing,
  socketOf,
  tmuxCall,
  type TmuxClient,
  type TmuxPane,
} from './tmux-server';

export const findTmuxPane: FindPane = async (terminal, machine) => {
  const socket = socketOf(terminal.variables);
  if (!socket) return undefined;
  const answer = await machine.ask(listingCall(socket));
  if (!answer.ok) {
    const problem = `tmux could not be asked: ${oneLine(answer.error)}`;
    return isSurelyTmux(terminal.variables) ? { show: () => Promise.resolve({ problem }) } : undefined;
  }

  const listing = parseListing(answer.output);
  const { pane, client } = choose(panesOf(terminal, listing), listing.clients);
  if (!pane) return undefined;
  return {
    name: pane.name,
    attachCommand: client?.session === pane.session ? undefined : attachCommand(socket, pane),
    show: () => show(socket, pane, client, machine),
  };
};

/**
 * Picks the client in which to show a pane. A client already in a tmux session with that pane beats the one used
 * last.
 */
function choose(listings: TmuxPane[], clients: TmuxClient[]): { pane?: TmuxPane; client?: TmuxClient } {
  const latestFirst = clients.toSorted((a, b) => b.lastInputAt - a.lastInputAt);
  const listingFor = (client?: TmuxClient): TmuxPane | undefined =>
    listings.find(({ session }) => session === client?.session);
  const client = latestFirst.find(listingFor) ?? latestFirst[0];
  return { pane: listingFor(client) ?? listings[0], client };
}

/** tmux gives a special meaning to a target such as `$1` or `a*`, so the pane's id is used unless the name is plain. */
function attachCommand(socket: string, { address, id }: TmuxPane): string {
  const target = /^\w[\w-]*:\d+\.\d+$/.test(address) ? address : pastableWord(id);
  return `tmux -S ${pastableWord(socket)} attach -t ${target}`;
}

async function show(
  socket: string,
  pane: TmuxPane,
  client: TmuxClient | undefined,
  machine: Machine,
): Promise<ShowResult> {
  const target = `${pane.session}:${pane.window}.${pane.id}`;
  const selecting = ['select-window', '-t', target, ';', 'select-pane', '-t', target];
  const switching = client ? [';', 'switch-client', '-c', client.tty, '-t', target] : [];
  const result = await machine.run(tmuxCall(socket, ...selecting, ...switching));
  if (!result.ok) return { problem: `tmux could not show the pane: ${oneLine(result.error)}` };
  if (!client) return detached('tmux', attachCommand(socket, pane));

  const terminal = await terminalOfProcess(client.pid, machine);
  if (!client.isControl) return { terminal, isPaneShown: true };
  // In iTerm2's tmux mode, the pane shows in another tab than the client's. So leave out what names the client's tab.
  const { TERM_PROGRAM, __CFBundleIdentifier, SSH_CONNECTION } = terminal.variables;
  return {
    terminal: { variables: { TERM_PROGRAM, __CFBundleIdentifier, SSH_CONNECTION } },
    isPaneShown: true,
  };
}
