// The window under the icon, which the pin turns into a panel.
import { once } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import {
  app,
  screen,
  type BrowserWindow,
  type Menu,
  type Rectangle,
  type Tray,
  type WebContents,
} from 'electron';
import { menubar, type Menubar } from 'menubar';
import { LIST_WIDTH, type OpenEvent, type Point, type Size } from '../../model/view';
import type { Store } from '../store';
import { guardPage, PAGE_URL, PRELOAD } from './page';
import { keptWithin, windowOptions } from './window-shape';

/** menubar ships no type for it. */
interface Positioner {
  calculate: (position: string | undefined, icon: Rectangle) => Point;
}

/**
 * A press on the icon takes the focus, and so closes the window, before its click arrives. A click this soon afterwards
 * is ignored, or it would reopen the window.
 */
const CLICK_AFTER_BLUR_MS = 300;
const DRAG_END_DELAY_MS = 300;
const BOTTOM_MARGIN_PX = 8;

export class Dropdown {
  /** Resolves once menubar has added its click handlers, so that ours can replace them. */
  readonly created: Promise<unknown>;
  private readonly bar: Menubar;
  private size: Size = { width: LIST_WIDTH, height: 120 };
  private closedByBlurAt = -Infinity;
  /** Only ever true on macOS, as after opening the app from Finder, or a click on the panel in macOS 27. */
  private isAppActive = false;
  private drag?: NodeJS.Timeout;

  constructor(
    private readonly tray: Tray,
    private readonly store: Store,
    private readonly onDragged: (position: Point) => void,
  ) {
    this.bar = menubar({
      tray,
      index: PAGE_URL,
      preloadWindow: true,
      activateWithApp: false,
      showOnAllWorkspaces: false,
      browserWindow: windowOptions(store.view.isMac, PRELOAD),
    });
    this.created = once(this.bar, 'before-load');
    this.bar.on('before-load', () => this.bar.window && this.prepare(this.bar.window));
    this.bar.on('show', () => this.place());
    this.bar.on('after-close', () => store.update({ isOpen: false, hasKeyboard: false }));
    app.on('did-become-active', () => (this.isAppActive = true));
    app.on('did-resign-active', () => {
      this.isAppActive = false;
      // Hiding the app takes effect late, and takes a pinned panel with it, so show the panel again.
      if (this.isPinned && app.isHidden()) this.showWithoutKeyboard();
    });
  }

  get page(): WebContents | undefined {
    return this.bar.window?.webContents;
  }

  async open({ shows = 'sessions', sessionKey }: Partial<OpenEvent> = {}): Promise<void> {
    if (this.store.view.isMac && app.isHidden()) app.show();
    // The hidden page has the list drawn already, so the window is shown before anything else is done.
    const showing = this.bar.showWindow();
    this.store.update({
      isOpen: true,
      lastOpen: { count: this.store.view.lastOpen.count + 1, shows, sessionKey },
    });
    await showing;
    this.bar.window?.focus();
    if (this.bar.window?.isFocused()) this.noteKeyboard(true);
  }

  showWithoutKeyboard(): void {
    this.store.update({ isOpen: true });
    this.place();
    this.bar.window?.showInactive();
  }

  /** Gives the keyboard back to the app that had it. A pinned panel stays on screen. */
  close(): void {
    if (this.isPinned && !this.bar.window?.isFocused() && !this.isAppActive) return;
    // Hide the window to give up the keyboard. On X11, blur() would only lower it, and it would keep the keyboard.
    this.hide();
    // Hiding the window alone would leave the app active, so an active app is hidden too. An inactive app is not
    // hidden, because showing it again would activate it.
    if (this.isAppActive) app.hide();
    if (this.isPinned) this.showWithoutKeyboard();
  }

  /** The page calls this too, because on macOS a panel that only loses the keyboard gets no `blur`. */
  noteKeyboard(hasKeyboard: boolean): void {
    const { isOpen, hasMenuOpen } = this.store.view;
    if (!isOpen || hasMenuOpen) return;
    if (hasKeyboard || this.isPinned) return this.store.update({ hasKeyboard });
    this.closedByBlurAt = performance.now();
    this.hide();
  }

  toggle(): void {
    const isInUse = this.store.view.isOpen && (!this.isPinned || this.bar.window?.isFocused());
    if (isInUse) this.close();
    else void this.open();
  }

  toggleByIcon(): void {
    if (performance.now() - this.closedByBlurAt > CLICK_AFTER_BLUR_MS) this.toggle();
  }

  resize(size: Size): void {
    this.size = size;
    this.place();
  }

  popUp(menu: Menu, { x, y }: Point): void {
    this.store.update({ hasMenuOpen: true });
    const callback = (): void => this.store.update({ hasMenuOpen: false });
    menu.popup({ window: this.bar.window, x: Math.round(x), y: Math.round(y), callback });
  }

  place(): void {
    const { window } = this.bar;
    if (!window || this.drag) return;
    // The positioner goes by the window's present width, so resize first.
    if (window.getBounds().width !== this.size.width) window.setBounds(this.size);
    const positioner = this.bar.positioner as Positioner;
    const position =
      (this.isPinned && this.store.view.preferences.panelPosition) ||
      positioner.calculate(this.bar.getOption('windowPosition'), this.tray.getBounds());
    const wanted = { ...position, ...this.size };
    const { workArea } = screen.getDisplayMatching(wanted);
    const maxHeight = workArea.height - BOTTOM_MARGIN_PX;
    if (maxHeight !== this.store.view.maxHeight) this.store.update({ maxHeight });
    const bounds = keptWithin(workArea, wanted);
    if (!isDeepStrictEqual(bounds, window.getBounds())) window.setBounds(bounds);
    // menubar positions the window again as it shows it, so give menubar the same bounds.
    this.bar.setOption('browserWindow', { ...this.bar.getOption('browserWindow'), ...bounds });
  }

  private get isPinned(): boolean {
    return this.store.view.preferences.pinned;
  }

  private prepare(window: BrowserWindow): void {
    guardPage(window.webContents);
    window.setVisibleOnAllWorkspaces(true, { visibleOnFullScreen: true, skipTransformProcessType: true });
    window.on('focus', () => this.noteKeyboard(true));
    window.on('blur', () => this.noteKeyboard(false));
    window.on('move', () => {
      if (!this.isPinned || !this.store.view.isOpen) return;
      clearTimeout(this.drag);
      this.drag = setTimeout(() => this.endDrag(), DRAG_END_DELAY_MS);
    });
  }

  private endDrag(): void {
    this.drag = undefined;
    const placed = this.bar.getOption('browserWindow');
    const { x, y } = this.bar.window?.getBounds() ?? placed;
    if (x !== undefined && y !== undefined && (x !== placed.x || y !== placed.y)) this.onDragged({ x, y });
    this.place();
  }

  private hide(): void {
    this.store.update({ isOpen: false, hasKeyboard: false, notice: null });
    this.bar.window?.hide();
  }
}
