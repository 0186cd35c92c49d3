import path from 'node:path';
import { app, Menu, Tray } from 'electron';
import { PAUSE_MS } from '../../model/preferences';
import type { OpenEvent, View } from '../../model/view';
import { clockTime } from '../../model/wording';
import { isPaused } from '../../banners/alert-policy';
import { changePreferences } from '../dropdown/settings-commands';
import type { Store } from '../store';
import { trayAppearance, type TrayAppearance } from './appearance';

/** Lets macOS remember where the user dragged the icon. */
const GUID = '5d0c7e0a-8f0b-4c55-9a53-6c1f2b7d9e34';

interface List {
  toggle: () => void;
  open: (shows: OpenEvent['shows']) => void;
}

const appearanceFor = ({ snapshot, preferences }: View): TrayAppearance =>
  trayAppearance(snapshot, preferences.counts);

const imagePath = (name: string): string => path.join(app.getAppPath(), 'assets', 'tray', name);

export const createTray = (view: View): Tray => new Tray(imagePath(appearanceFor(view).image), GUID);

export function driveTray(tray: Tray, store: Store, list: List): void {
  store.followOne(
    (view) => appearanceFor(view).image,
    (image) => tray.setImage(imagePath(image)),
  );
  store.followOne(
    (view) => appearanceFor(view).tooltip,
    (tooltip) => tray.setToolTip(tooltip),
  );
  store.followOne(
    (view) => appearanceFor(view).title,
    (title) => tray.setTitle(title, { fontType: 'monospacedDigit' }),
  );

  const popUpMenu = (): void => tray.popUpContextMenu(contextMenu(store, list));
  // menubar's own handlers would hide a pinned panel, so they are replaced.
  tray.removeAllListeners('click').removeAllListeners('double-click');
  tray.on('click', ({ ctrlKey }) => (ctrlKey ? popUpMenu() : list.toggle()));
  if (store.view.isMac) {
    // On macOS an attached context menu would swallow the left click, so the menu pops up on a right click. Linux has
    // no right-click event, so there the menu is attached.
    tray.on('right-click', popUpMenu);
    tray.setIgnoreDoubleClickEvents(true);
  } else {
    store.followOne(
      ({ preferences }) => isPaused(preferences, Date.now()) && preferences.pausedUntil,
      () => tray.setContextMenu(contextMenu(store, list)),
    );
  }
}

function contextMenu(store: Store, list: List): Menu {
  const { preferences } = store.view;
  const pauseUntil = (pausedUntil: number): void => void changePreferences(store, { pausedUntil });
  return Menu.buildFromTemplate([
    { label: 'Show Sessions', click: () => list.open('sessions') },
    isPaused(preferences, Date.now())
      ? {
          label: `Resume Banners (Paused Until ${clockTime(preferences.pausedUntil, Date.now())})`,
          click: () => pauseUntil(0),
        }
      : { label: 'Pause Banners for an Hour', click: () => pauseUntil(Date.now() + PAUSE_MS) },
    { type: 'separator' },
    { label: 'Settings…', click: () => list.open('settings') },
    { label: 'Quit ccperch', click: () => app.quit() },
  ]);
}
