// What the page, a banner or a shortcut can do to a session.
import { clipboard, Menu, shell, type MenuItemConstructorOptions } from 'electron';
import type { Arrival } from '../../model/arrival';
import { RESTRICTIONS_UNKNOWN, resumeCommand } from '../../agents/resume-command';
import { canBeMarkedRead } from '../../model/session';
import type { Notice, SessionCommands } from '../../model/view';
import { clearMark, goTo } from '../../monitor/actions';
import type { Monitor } from '../../monitor/monitor';
import { goToNext } from '../../monitor/next';
import { addRule, removeRule, rulesOn } from '../../monitor/rule-actions';
import { errorMessage } from '../../system/files';
import type { Store } from '../store';
import type { Dropdown } from './dropdown';
import { rowMenu, type RowAction, type RowMenuItem } from './row-menu';

interface Parts {
  store: Store;
  monitor: Monitor;
  dropdown: Dropdown;
  /** Says something in a banner, for when opening the list would take the keyboard away. */
  showNotice: (notice: Notice) => void;
  /** Is told of each session that the user goes to. */
  onOpened: (key: string) => void;
}

/** Closes the list once the session's terminal is in front, or else shows why that failed. */
async function handleArrival(
  { store, dropdown, showNotice }: Parts,
  { moved, problem, command }: Arrival,
): Promise<void> {
  const notice = problem ? { text: problem, command } : null;
  if (moved) {
    dropdown.close();
    if (notice) showNotice(notice);
    return;
  }
  store.update({ notice });
  if (!store.view.isOpen) await dropdown.open();
}

export function sessionCommands(parts: Parts): SessionCommands {
  const { store, monitor, dropdown } = parts;

  async function markAllRead(): Promise<void> {
    await Promise.all(monitor.snapshot.sessions.map(({ key }) => clearMark(monitor, key)));
  }

  async function doMenuAction(action: RowAction): Promise<void> {
    switch (action.type) {
      case 'copy':
        return clipboard.writeText(action.text);
      case 'explain':
        return store.update({ notice: action.notice });
      case 'reveal':
        // Only reveal the folder. Opening it would launch it as a program if its name ended in .app.
        return shell.showItemInFolder(action.folder);
      case 'open':
        return shell.openExternal(action.url);
      case 'mark-read':
        return clearMark(monitor, action.key);
      case 'mark-all-read':
        return markAllRead();
      case 'add-rule':
        return addRule(monitor, action.rule);
      case 'remove-rule':
        return removeRule(monitor, action.rule);
    }
  }

  const asMenuItem = ({ label, action }: RowMenuItem): MenuItemConstructorOptions => ({
    // A single ampersand would mark the next letter as the item's key, so each is doubled.
    label: label.replaceAll('&', '&&'),
    click: () =>
      void doMenuAction(action).catch((error) => store.update({ notice: { text: errorMessage(error) } })),
  });

  return {
    async goTo(key) {
      parts.onOpened(key);
      await handleArrival(parts, await goTo(monitor, key));
    },

    goToNext: async () => handleArrival(parts, await goToNext(monitor)),
    markAllRead,

    async openPullRequest(key) {
      const pullRequest = store.view.pullRequests[key];
      if (pullRequest) await shell.openExternal(pullRequest.url);
    },

    showRowMenu(key, at) {
      const row = monitor.find(key)?.row;
      if (!row) return;
      const { pullRequests, tabs, snapshot, isMac } = store.view;
      const hasOtherUnread = snapshot.sessions.some((other) => other.key !== key && canBeMarkedRead(other));
      const facts = {
        pullRequest: pullRequests[key],
        tab: tabs[key],
        rules: rulesOn(monitor, key),
        hasOtherUnread,
        isMac,
      };
      const items = rowMenu(row, facts, Date.now()).flatMap((group, index) => [
        ...(index > 0 ? [{ type: 'separator' as const }] : []),
        ...group.map(asMenuItem),
      ]);
      dropdown.popUp(Menu.buildFromTemplate(items), at);
    },

    async copyResumeCommand(id, host) {
      const ended = monitor.ended.find(({ session }) => session.id === id && session.host === host);
      if (!ended) return;
      const command = resumeCommand(ended.session, ended.configDir, ended.restrictions);
      if (!ended.restrictions) return store.update({ notice: { text: RESTRICTIONS_UNKNOWN, command } });
      await clipboard.writeText(command);
      store.update({
        notice: { text: 'Copied the command that resumes the session. Paste it into a terminal.' },
      });
    },
  };
}
