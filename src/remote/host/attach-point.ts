import type { Row } from '../../model/row';
import type { AttachPoint } from '../wire/attach-point';
import { findOnPath } from '../wire/on-path';

const found = new Map<string, boolean>();

/** We run as a command of ssh's, so our PATH is the one that the user's command would have. */
function isOnPath(program: string): boolean {
  if (!found.has(program)) found.set(program, findOnPath(program, process.env.PATH) !== undefined);
  return found.get(program) === true;
}

export function attachPointOf({
  session: { agent },
  place: { job, configDir, terminal = {} },
}: Pick<Row, 'session' | 'place'>): AttachPoint | undefined {
  const { TMUX, TMUX_PANE: pane, ZELLIJ_SESSION_NAME, STY } = terminal;
  if (job) return { kind: 'job', agent, name: job.id, configDir };
  if (TMUX && pane)
    return { kind: 'tmux', socket: TMUX.replace(/,\d+,-?\d+$/, ''), pane, isOnPath: isOnPath('tmux') };
  if (ZELLIJ_SESSION_NAME) return { kind: 'zellij', name: ZELLIJ_SESSION_NAME, isOnPath: isOnPath('zellij') };
  return STY ? { kind: 'screen', name: STY, isOnPath: isOnPath('screen') } : undefined;
}
