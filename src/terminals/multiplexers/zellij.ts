// Zellij. Its server's command line names the program and the socket, and its clients are that socket's peers.
import path from 'node:path';
import { pastableWord } from '../../model/text';
import { statOf } from '../../system/files';
import { peersOf } from '../socket-peers';
import { ttyProviderOf } from '../../system/process-table';
import { onlyTheApp, terminalOfProcess } from '../terminal';
import { detached, type FindPane, type ShowResult } from './pane';

export const findZellijPane: FindPane = async (terminal, machine) => {
  const { ZELLIJ_SESSION_NAME: name, ZELLIJ_PANE_ID = '' } = terminal.variables;
  if (!name || !terminal.pid || !/^\d+$/.test(ZELLIJ_PANE_ID)) return undefined;
  const server = await ttyProviderOf(terminal.pid, machine);
  const [, program, socket] =
    /^(\/.*\/zellij) --server (\/.*?)(?: --debug)?$/.exec(server?.commandLine ?? '') ?? [];
  // Renaming a session moves its socket, and leaves the old name in the variables of its panes. We give up if the
  // socket is gone.
  if (!server || !program || !socket || !statOf(socket)) return undefined;

  const clients = await peersOf(server.pid, server.name, machine);
  const attachCommand = clients?.length === 0 ? `zellij attach ${pastableWord(name)}` : undefined;
  const env = { ZELLIJ_SOCKET_DIR: path.join(socket, '../..') };
  /** Runs `zellij action`, and gives its output, or undefined for a failure. */
  const act = async (...args: string[]): Promise<string | undefined> => {
    const result = await machine.run({ program, args: [`--session=${name}`, 'action', ...args], env });
    return result.ok ? result.output : undefined;
  };

  async function show(): Promise<ShowResult> {
    if (attachCommand) return detached('Zellij', attachCommand);
    // With several clients, Zellij itself picks the one that an action acts on, so we act only if there is a single
    // client.
    const [client, another] = clients ?? [];
    if (!client || another) return { terminal: onlyTheApp(terminal), isPaneShown: false };
    const pane = `terminal_${ZELLIJ_PANE_ID}`;
    // This action came with Zellij 0.44. With an older one, only the client's terminal is raised.
    await act('focus-pane-id', pane);
    const isPaneShown = /^\d+ +(\w+)/m.exec((await act('list-clients')) ?? '')?.[1] === pane;
    return { terminal: await terminalOfProcess(client, machine), isPaneShown };
  }
  return { name, attachCommand, show };
};
