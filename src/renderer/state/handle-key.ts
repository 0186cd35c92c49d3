// Routes a key to the list, the pane or the settings. Each function returns whether it handled the key.
import { readCommandKey, type Focus, type Press } from '../keys/press';
import { listActionFor, paneActionFor, type ListAction } from '../keys/bindings';
import type { Page } from './page';
import type { PaneState } from './pane-state';

/** Passes a key through the gate. False for a key that must do nothing, and the pane then says so. */
export function admitKey(page: Page, press: Press): boolean {
  if (page.keys.admits(press)) return true;
  const { pane } = page;
  if (pane && !press.repeat) page.change(() => (pane.ignoredInput = 'typing'));
  return false;
}

/** Acts on a key that the gate has admitted, and draws the result. */
export function handleKey(page: Page, press: Press, focus: Focus): boolean {
  let isHandled = false;
  page.change(() => (isHandled = routeKey(page, press, focus)));
  return isHandled;
}

function routeKey(page: Page, press: Press, focus: Focus): boolean {
  if (press.isComposing) return false;
  const { isMac } = page.view;
  const command = readCommandKey(press, isMac);
  if (press.key === 'Escape') stepBack(page);
  else if (command === 'w') page.leave('close');
  else if (command === 'q') page.leave('quit');
  else if (command === ',') toggleSettings(page);
  else if (page.showsSettings) return false;
  else if (page.pane) return inPane(page, page.pane, press, focus);
  else return inList(page, listActionFor(press, focus, isMac));
  return true;
}

export function toggleSettings(page: Page): void {
  page.closePane();
  page.showsSettings = !page.showsSettings;
}

function stepBack(page: Page): void {
  if (page.showsSettings) toggleSettings(page);
  else if (page.pane) page.closePane();
  else if (page.list.filter) page.list.setFilter('');
  else page.leave('close');
}

function inList(page: Page, action: ListAction | undefined): boolean {
  const { list, screen } = page;
  const item = list.selected;
  switch (action?.type) {
    case undefined:
      return false;
    case 'filter':
      screen.focus('filter');
      return false;
    case 'move':
      list.move(action.by);
      if (list.selected) screen.reveal(list.selected.id);
      break;
    case 'jump':
      page.activate(list.numbered[action.number - 1]);
      break;
    case 'activate':
      page.activate(item);
      break;
    case 'open':
      if (item?.type === 'fold' && !item.isUnfolded) list.toggleFold(item);
      if (item?.type === 'session') page.openPane(item.session);
      break;
    case 'fold':
      if (item?.type === 'fold' && item.isUnfolded) list.toggleFold(item);
      break;
    case 'menu':
      if (item?.type === 'session') page.leave('showRowMenu', item.session.key, screen.reveal(item.id));
  }
  return true;
}

function inPane(page: Page, pane: PaneState, press: Press, focus: Focus): boolean {
  const { controls, session } = pane;
  const action = paneActionFor(press, focus, page.view.isMac);
  switch (action?.type) {
    case undefined:
      return false;
    case 'type':
      // Space scrolls only a turn. Under a request, scrolling enables Allow, and typing must never do that.
      if (press.key !== ' ' || focus.on === 'field' || pane.typed)
        return !sendTypingToField(page, pane, focus);
      if (!pane.requestId) return false;
      pane.ignoredInput = 'space';
      break;
    case 'scroll':
      page.screen.focus('text');
      return false;
    case 'write':
      if (pane.field === 'none') pane.ignoredInput = 'button';
      page.screen.focus('message');
      break;
    case 'step':
      page.step(action.direction);
      break;
    case 'back':
      page.closePane();
      break;
    case 'go-there':
      page.leave('goTo', session.key);
      break;
    case 'menu':
      page.leave('showRowMenu', session.key, page.screen.reveal('more'));
      break;
    case 'submit':
      if (!controls) void page.sendReply();
      else if (!pane.typed.trim()) pane.ignoredInput = 'empty-return';
      else if (pane.hasStrayText) [pane.hasStrayText, pane.ignoredInput] = [false, 'first-return'];
      else page.pressButton(controls.onReturn);
      break;
    case 'button': {
      const buttons = controls ? [...controls.options, ...controls.buttons] : [];
      const button = buttons.find(({ commandKey }) => commandKey === action.commandKey);
      if (button) page.pressButton(button);
      else pane.ignoredInput = controls ? 'no-such-button' : 'button';
    }
  }
  return true;
}

/** Moves the keyboard to the field. If the typing may not go there, this drops its whole sentence and returns false. */
function sendTypingToField(page: Page, pane: PaneState, focus: Focus): boolean {
  if (pane.field !== 'open' || (focus.on !== 'field' && pane.isTypingInDoubt)) {
    pane.ignoredInput = 'typing';
    page.keys.loseTarget();
    return false;
  }
  if (focus.on !== 'field') {
    page.screen.focus('message');
    pane.hasStrayText = true;
  }
  return true;
}
