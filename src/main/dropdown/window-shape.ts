// What kind of window the dropdown is, and where it may sit.
import type { BrowserWindowConstructorOptions, Rectangle } from 'electron';
import { LIST_WIDTH } from '../../model/view';

export const windowOptions = (isMac: boolean, preload: string): BrowserWindowConstructorOptions => ({
  title: 'ccperch',
  width: LIST_WIDTH,
  height: 120,
  resizable: false,
  minimizable: false,
  maximizable: false,
  fullscreenable: false,
  skipTaskbar: true,
  // This also keeps menubar from hiding the window when it loses focus, which a pinned panel must survive.
  alwaysOnTop: true,
  webPreferences: { preload, sandbox: true, contextIsolation: true, spellcheck: false },
  ...(isMac && {
    // A panel takes the keyboard without activating the app, and floats over full-screen apps.
    type: 'panel',
    acceptFirstMouse: true,
    hiddenInMissionControl: true,
    vibrancy: 'popover',
    visualEffectState: 'active',
    backgroundColor: '#00000000',
  }),
});

/**
 * Moves the window into the screen's area. A saved position can be on a display that is gone, and an icon behind the
 * notch can report any position.
 */
export function keptWithin(area: Rectangle, { x, y, width, height }: Rectangle): Rectangle {
  const clamp = (value: number, least: number, most: number): number =>
    Math.round(Math.max(least, Math.min(value, most)));
  return {
    x: clamp(x, area.x, area.x + area.width - width),
    y: clamp(y, area.y, area.y + area.height - height),
    width,
    height: Math.min(height, area.height),
  };
}
