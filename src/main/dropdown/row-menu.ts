// A row's menu, as data.
import { defaultConfigDir } from '../../claude/config-dir';
import type { PullRequest } from '../../model/pull-request';
import type { Row } from '../../model/row';
import { shellWord } from '../../model/text';

export interface RowMenuItem {
  label: string;
  action: 'copy' | 'reveal' | 'open';
  /** Empty when there is nothing to act on. */
  target: string;
}

export function rowMenuOf(row: Row, pullRequest: PullRequest | undefined, isMac: boolean): RowMenuItem[] {
  const { cwd } = row.session;
  const items: RowMenuItem[] = [
    { label: 'Copy Path', action: 'copy', target: cwd },
    { label: 'Copy Resume Command', action: 'copy', target: resumeCommand(row) },
    { label: isMac ? 'Reveal in Finder' : 'Show in File Manager', action: 'reveal', target: cwd },
  ];
  return pullRequest
    ? [
        ...items,
        { label: `Open Pull Request #${pullRequest.number}`, action: 'open', target: pullRequest.url },
      ]
    : items;
}

/** Claude Code finds a session only from its own folder, and under its own account. */
function resumeCommand({ session: { id, cwd }, place: { configDir } }: Row): string {
  const account =
    configDir && configDir !== defaultConfigDir() ? `CLAUDE_CONFIG_DIR=${shellWord(configDir)} ` : '';
  return `${cwd && `cd ${shellWord(cwd)} && `}${account}claude --resume ${id}`;
}
