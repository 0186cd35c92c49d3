// Starts the page, and connects its state to the document and to the app.
import { render } from 'preact';
import type { View } from '../model/view';
import { App } from './app';
import { act, onShortcut, onView, send } from './bridge';
import type { Focus } from './keys/press';
import { admitKey, handleKey } from './state/handle-key';
import { Page, type Screen } from './state/page';
import './styles/theme.css';
import './styles/list.css';
import './styles/pane.css';
import './styles/text.css';
import './styles/turn.css';
import './styles/settings.css';
import './styles/frame.css';

function describeFocus(target: EventTarget | null): Focus {
  if (!(target instanceof HTMLElement)) return { on: 'text' };
  if (target.matches('button, a, [role=switch]')) return { on: 'control' };
  if (!(target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)) return { on: 'text' };
  const { value, selectionStart } = target;
  return {
    on: target.id === 'filter' ? 'filter' : 'field',
    caret: { canGoLeft: value !== '', canGoRight: selectionStart !== value.length },
  };
}

/** Hands the window's key events to the page's state. */
function listenToKeys(page: Page): void {
  const first = { capture: true };
  addEventListener(
    'keydown',
    (event) => {
      if (admitKey(page, event)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    first,
  );
  addEventListener(
    'keydown',
    (event) => handleKey(page, event, describeFocus(event.target)) && event.preventDefault(),
  );
  addEventListener('keyup', (event) => page.keys.release(event), first);
  addEventListener('pointerdown', () => page.keys.reset(), first);
  // As on a Mac, a click leaves the keyboard where it was. Otherwise the next Space or Return would press that button.
  addEventListener('mousedown', (event) => {
    if (page.pane && (event.target as Element).closest('button')) event.preventDefault();
  });
}

let page: Page | undefined;

const screen: Screen = {
  draw: () => page && render(<App page={page} />, document.body),
  focus(id) {
    const element = document.getElementById(id);
    if (!element?.contains(document.activeElement)) element?.focus();
  },
  reveal(id) {
    const element = document.getElementById(id) ?? document.body;
    element.scrollIntoView({ block: 'nearest' });
    const { left, width, bottom } = element.getBoundingClientRect();
    return { x: left + width / 3, y: bottom };
  },
};

function start(view: View): Page {
  const started = new Page(view, { send, act }, screen);
  listenToKeys(started);
  onShortcut((name) => started.leave(name === 'shortcut' ? 'close' : 'goToNext'));
  return started;
}

onView((view) => (page ??= start(view)).follow(view));
addEventListener('focus', () => send('noteKeyboard', true));
addEventListener('blur', () => document.hasFocus() || send('noteKeyboard', false));
send('sendView');
