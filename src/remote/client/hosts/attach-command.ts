// The command that brings a host's detached session into a terminal here.
import { needsNoQuotes, onRemote } from '../../../agents/resume-command';
import { shellWord } from '../../../model/text';
import type { AttachPoint } from '../../wire/attach-point';
import { agentOf } from '../../../agents/list';
import { attachCommand } from '../../../agents/program';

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
