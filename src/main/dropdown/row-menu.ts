// A row's menu, as data.
import path from 'node:path';
import type { Tab } from '../../model/place';
import type { PullRequest } from '../../model/pull-request';
import { RESTRICTIONS_UNKNOWN, resumeCommand } from '../../agents/resume-command';
import type { Row } from '../../model/row';
import { ruleFor, type Rule } from '../../model/rule';
import { canBeMarkedRead } from '../../model/session';
import { oneLine } from '../../model/text';
import type { Notice } from '../../model/view';

export type RowAction =
  | { type: 'copy'; text: string }
  | { type: 'explain'; notice: Notice }
  | { type: 'reveal'; folder: string }
  | { type: 'open'; url: string }
  | { type: 'mark-read'; key: string }
  | { type: 'mark-all-read' }
  | { type: 'add-rule' | 'remove-rule'; rule: Rule };

export interface RowMenuItem {
  label: string;
  action: RowAction;
}

interface RowFacts {
  pullRequest?: PullRequest;
  tab?: Tab;
  /** The user's rules that apply to this row. */
  rules: readonly Rule[];
  hasOtherUnread?: boolean;
  isMac: boolean;
}

const copying = (label: string, text: string): RowMenuItem => ({ label, action: { type: 'copy', text } });

/** Returns the items in groups. The menu puts a separator between the groups. */
export const rowMenu = (row: Row, facts: RowFacts, now: number): RowMenuItem[][] => [
  locationItems(row, facts),
  readAndMuteItems(row, facts, now),
];

function locationItems(
  { session, place, restrictions }: Row,
  { pullRequest, tab, isMac }: RowFacts,
): RowMenuItem[] {
  const { cwd, host } = session;
  const items = cwd ? [copying('Copy Path', cwd)] : [];
  const command = resumeCommand(session, place.configDir, restrictions);
  items.push(
    restrictions
      ? copying('Copy Resume Command', command)
      : {
          label: 'Show Resume Command',
          action: { type: 'explain', notice: { text: RESTRICTIONS_UNKNOWN, command } },
        },
  );
  if (tab?.attachCommand) items.push(copying('Copy Attach Command', tab.attachCommand));
  if (cwd && !host) {
    items.push({
      label: isMac ? 'Reveal in Finder' : 'Show in File Manager',
      action: { type: 'reveal', folder: cwd },
    });
  }
  if (pullRequest) {
    items.push({
      label: `Open Pull Request #${pullRequest.number}`,
      action: { type: 'open', url: pullRequest.url },
    });
  }
  return items;
}

function readAndMuteItems(row: Row, { rules, hasOtherUnread }: RowFacts, now: number): RowMenuItem[] {
  const { session } = row;
  const { key, cwd, muted, attended } = session;
  const adding = (label: string, kind: Rule['kind']): RowMenuItem => ({
    label,
    action: { type: 'add-rule', rule: ruleFor(kind, row, now) },
  });
  const items: RowMenuItem[] = [];
  if (canBeMarkedRead(session)) items.push({ label: 'Mark as Read', action: { type: 'mark-read', key } });
  if (hasOtherUnread) items.push({ label: 'Mark All as Read', action: { type: 'mark-all-read' } });
  if (!muted && attended) {
    items.push(adding('Mute Until Next Turn', 'mute-turn'), adding('Mute Session', 'mute-session'));
    if (cwd) items.push(adding(`Mute Folder ${nameOf(cwd)}`, 'mute-folder'));
  }
  if (!muted && !attended && cwd) items.push(adding(`Count Scripted Runs in ${nameOf(cwd)}`, 'count-folder'));
  return [
    ...items,
    ...rules.map((rule): RowMenuItem => ({ label: undoLabel(rule), action: { type: 'remove-rule', rule } })),
  ];
}

const nameOf = (folder: string): string => `“${oneLine(path.basename(folder) || folder)}”`;

function undoLabel(rule: Rule): string {
  if (!('folder' in rule)) return 'Unmute Session';
  return `${rule.kind === 'mute-folder' ? 'Unmute Folder' : 'Stop Counting Scripted Runs in'} ${nameOf(rule.folder)}`;
}
