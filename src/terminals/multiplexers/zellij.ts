// Zellij. Its server's command line names the program and the socket, and its clients are that socket's peers.
import path from 'node:path';
import { pastableWord } from '../../model/text';
import { statOf } from '../../system/files';
import { peersOf } from '../socket-peers';
import { ttyProviderOf } from '../../system/process-table';
import { onlyTheApp, terminalOfProcess } from '../terminal';
import { detached, type FindPane, type ShowResult } from './pane';

/** Runs `zellij action`, and gives its output. Undefined for a failure. */
type Act = (...args: string[]) => Promise<string | undefined>;

const MOST_PANES_IN_A_TAB = 30;

export const findZellijPane: FindPane = async (terminal, machine) => {
  const { ZELLIJ_SESSION_NAME: name, ZELLIJ_PANE_ID = '' } = terminal.variables;
  if (!name || !terminal.pid || !/^\d+$/.test(ZELLIJ_PANE_ID)) return undefined;
  const server = await ttyProviderOf(terminal.pid, machine);
  const [, program, socket] =
    /^(\/.*\/zellij) --server (\/.*?)(?: --debug)?$/.exec(server?.commandLine ?? '') ?? [];
  // Renaming a session moves its socket, and leaves the old name in the variables of its panes.
  if (!server || !program || !socket || !statOf(socket)) return undefined;

  const clients = await peersOf(server.pid, server.name, machine);
  const attachCommand = clients?.length === 0 ? `zellij attach ${pastableWord(name)}` : undefined;
  const env = { ZELLIJ_SOCKET_DIR: path.join(socket, '../..') };
  const act: Act = async (...args) => {
    const result = await machine.run({ program, args: [`--session=${name}`, 'action', ...args], env });
    return result.ok ? result.output : undefined;
  };

  async function show(): Promise<ShowResult> {
    if (attachCommand) return detached('Zellij', attachCommand);
    // With several clients, Zellij itself picks the one that an action acts on.
    const [client, another] = clients ?? [];
    if (!client || another) return { terminal: onlyTheApp(terminal), isPaneShown: false };
    const pane = `terminal_${ZELLIJ_PANE_ID}`;
    await act('focus-pane-id', pane);
    const isPaneShown = await searchFor(pane, act);
    return { terminal: await terminalOfProcess(client, machine), isPaneShown };
  }
  return { name, attachCommand, show };
};

const focusedPane = async (act: Act): Promise<string | undefined> =>
  /^\d+ +(\w+)/m.exec((await act('list-clients')) ?? '')?.[1];

/**
 * Whether the pane has the focus in the end. Before 0.44 there is no `focus-pane-id`, so it may have to be
 * looked for. Each tab's panes are gone round in full, which leaves them as they were.
 */
async function searchFor(pane: string, act: Act): Promise<boolean> {
  const tabs = (await act('query-tab-names'))?.split('\n') ?? [];
  for (let tab = 0; tab < tabs.length; tab++) {
    const visited = new Set<string>();
    while (visited.size < MOST_PANES_IN_A_TAB) {
      const focused = await focusedPane(act);
      if (!focused || focused === pane) return focused === pane;
      if (visited.has(focused)) break;
      visited.add(focused);
      await act('focus-next-pane');
    }
    await act('go-to-next-tab');
  }
  return false;
}
