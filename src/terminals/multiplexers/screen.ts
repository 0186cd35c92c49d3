// GNU screen. Its server holds the tty of each attached client open, which is how they are found.
import path from 'node:path';
import { oneLine, pastableWord } from '../../model/text';
import { openFilesOf } from '../../system/open-files';
import { allProcesses, environmentOf, ttyProviderOf } from '../../system/process-table';
import type { Process } from '../../system/processes';
import { onlyTheApp, terminalOfProcess } from '../terminal';
import { detached, type FindPane, type ShowResult } from './pane';

export const findScreenWindow: FindPane = async (terminal, machine) => {
  const { STY = '', WINDOW = '' } = terminal.variables;
  const [, server, name] = /^(\d+)\.(.+)$/.exec(STY) ?? [];
  if (!server || !terminal.pid || !/^\d+$/.test(WINDOW)) return undefined;
  if ((await ttyProviderOf(terminal.pid, machine))?.pid !== Number(server)) return undefined;

  const files = (await openFilesOf([Number(server)], machine)).get(Number(server))?.files;
  const clients = files && (await allProcesses(machine)).filter((process) => isClient(process, files));
  // The server's environment says where its socket is, and where to find the release of screen that can talk to it. A
  // Mac hides the environment of its built-in screen, so there the socket is found among the server's open files.
  const socket = files?.find((file) => path.basename(file) === STY);
  const { SCREENDIR = socket && path.dirname(socket), PATH = '/usr/bin' } = await environmentOf(
    Number(server),
    machine,
  );
  const env = { PATH, ...(SCREENDIR && { SCREENDIR }) };
  const attachCommand = clients?.length === 0 ? `screen -p ${WINDOW} -r ${pastableWord(STY)}` : undefined;

  async function show(): Promise<ShowResult> {
    if (attachCommand) return detached('screen', attachCommand);
    // With several clients, screen itself picks the one that a command acts on, so the tab is known only if there is a
    // single client.
    const [client, another] = clients ?? [];
    const result = await machine.run({ program: 'screen', args: ['-S', STY, '-X', 'select', WINDOW], env });
    if (!result.ok) return { problem: `screen could not show the window: ${oneLine(result.error)}` };
    return {
      terminal: client && !another ? await terminalOfProcess(client.pid, machine) : onlyTheApp(terminal),
      isPaneShown: true,
    };
  }
  return { name: `${name}:${WINDOW}`, attachCommand, show };
};

const isClient = ({ name, tty }: Process, serverFiles: string[]): boolean =>
  /^screen/i.test(name) && tty !== undefined && serverFiles.includes(tty);
