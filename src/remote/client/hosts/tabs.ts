// Finds the tabs on this machine that show a host's sessions, or else the command that attaches one.
import type { Arrival } from '../../../model/arrival';
import type { Tab } from '../../../model/place';
import { shellWord } from '../../../model/text';
import { focus } from '../../../terminals/focus';
import { listSshSockets, sshFromPort } from '../../../terminals/ssh-process';
import { needsNoQuotes, onRemote } from '../../../agents/resume-command';
import type { AttachPoint } from '../../wire/report';
import { agentOf } from '../../../agents/list';
import { attachCommand } from '../../../agents/program';
import { underHost } from './rows';
import type { Host } from './host';

const SHOW_TIMEOUT_MS = 10_000;
/** The list waits for the tabs of all sources together, so a slow host must not hold it up for long. */
const TABS_TIMEOUT_MS = 1000;

/**
 * Has the host show the pane, then raises the tab of the ssh that is showing it. `key` is the row's key on the host.
 */
export async function goToSessionOn(host: Host, key: string): Promise<Arrival> {
  const { name, link } = host;
  const attachPoint = host.attachPointOf(key);
  const command = attachPoint ? commandToAttach(name, attachPoint) : `ssh ${shellWord(name)}`;
  const notReached = (why: string): Arrival => ({ moved: false, problem: `${why} Run: ${command}`, command });

  const shown = await link.live?.call({ name: 'show', key }, SHOW_TIMEOUT_MS);
  if (!shown) return notReached(`${name} is unreachable.`);
  if (shown.isDetached) return notReached(`No terminal is attached to this session on ${name}.`);

  const ownPid = link.live?.pid;
  const pid = shown.clientPort && ownPid && sshFromPort(await listSshSockets(), shown.clientPort, ownPid);
  if (!pid) return notReached(`The local tab of this session on ${name} can't be identified.`);
  const arrival = await focus({ pid, cwd: '' });
  return arrival.moved ? arrival : { command, ...arrival };
}

/** The tab of each of the host's rows, with the row's key in our list. */
export async function tabsOnHost(host: Host): Promise<[string, Tab][]> {
  const tabs = (await host.link.live?.call({ name: 'tabs' }, TABS_TIMEOUT_MS)) ?? [];
  return tabs.map(({ key, name, isDetached }) => {
    const attachPoint = isDetached ? host.attachPointOf(key) : undefined;
    return [
      underHost(host.name, key),
      { name, attachCommand: attachPoint && commandToAttach(host.name, attachPoint) },
    ];
  });
}

// The command that brings a host's detached session into a terminal here.

/** tmux needs no path for a server in its usual folder, and no name for the usual server. */
function tmuxServer(socket: string): string[] {
  const name = /^(?:\/private)?\/tmp\/tmux-\d+\/(\w[^/]*)$/.exec(socket)?.[1];
  if (!name) return ['-S', socket];
  return name === 'default' ? [] : ['-L', name];
}

function attachWords(point: Exclude<AttachPoint, { kind: 'job' }>): string[] {
  switch (point.kind) {
    case 'tmux':
      return ['tmux', ...tmuxServer(point.socket), 'attach', '-t', point.pane];
    case 'zellij':
      return ['zellij', 'attach', point.name];
    case 'screen':
      return ['screen', '-x', point.name];
  }
}

const quotedIfNeeded = (word: string): string =>
  needsNoQuotes(word) && !word.includes(' ') ? word : shellWord(word);

export function commandToAttach(host: string, point: AttachPoint): string {
  if (point.kind === 'job') return onRemote(host, attachCommand(agentOf(point), point.name, point.configDir));
  const command = attachWords(point).map(quotedIfNeeded).join(' ');
  const direct = `ssh -t ${host} ${command}`;
  return point.isOnPath && needsNoQuotes(direct) ? direct : onRemote(host, command);
}
