// A row's menu, as data.
import type { PullRequest } from '../../model/pull-request';
import { resumeCommand } from '../../model/resume-command';
import type { Row } from '../../model/row';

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
    { label: 'Copy Resume Command', action: 'copy', target: resumeCommand(row.session, row.place.configDir) },
    { label: isMac ? 'Reveal in Finder' : 'Show in File Manager', action: 'reveal', target: cwd },
  ];
  return pullRequest
    ? [
        ...items,
        { label: `Open Pull Request #${pullRequest.number}`, action: 'open', target: pullRequest.url },
      ]
    : items;
}
