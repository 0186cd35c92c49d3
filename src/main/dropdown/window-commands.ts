// The page's commands about the window itself and its notices.
import { app, clipboard, shell } from 'electron';
import { VIEW_CHANNEL, type View, type WindowCommands } from '../../model/view';
import { webAddressOf } from '../../model/text';
import type { Store } from '../store';
import type { Dropdown } from './dropdown';

/** While the sample request is open, it is the only session that the page knows. */
const viewForPage = (view: View): View =>
  view.sample ? { ...view, snapshot: { ...view.snapshot, sessions: [view.sample] } } : view;

export const windowCommands = (store: Store, dropdown: Dropdown): WindowCommands => ({
  sendView: () => dropdown.page?.send(VIEW_CHANNEL, viewForPage(store.view)),
  resize: (size) => dropdown.resize(size),
  noteKeyboard: (hasKeyboard) => dropdown.noteKeyboard(hasKeyboard),
  close: () => dropdown.close(),
  quit: () => app.quit(),
  copyText: (text) => clipboard.writeText(text),
  dismissNotice: () => store.update({ notice: null }),

  async copyNoticeCommand() {
    const command = store.view.notice?.command;
    if (!command) return;
    await clipboard.writeText(command);
    store.update({ notice: { text: 'Copied. Paste it into a terminal.' } });
  },

  async openLink(text) {
    const address = webAddressOf(text);
    if (address) await shell.openExternal(address);
  },
});
