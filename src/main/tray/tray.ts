import path from 'node:path';
import { app, Menu, Tray } from 'electron';
import type { View } from '../../model/view';
import type { Store } from '../store';
import { trayLookOf, type TrayLook } from './look';

/** Lets macOS remember where the user dragged the icon. */
const GUID = '5d0c7e0a-8f0b-4c55-9a53-6c1f2b7d9e34';

const lookOf = ({ snapshot, preferences }: View): TrayLook => trayLookOf(snapshot, preferences.counts);

const imagePath = (name: string): string => path.join(app.getAppPath(), 'assets', 'tray', name);

export const createTray = (view: View): Tray => new Tray(imagePath(lookOf(view).image), GUID);

export function driveTray(tray: Tray, store: Store, list: { toggle: () => void; open: () => void }): void {
  store.followOne(
    (view) => lookOf(view).image,
    (image) => tray.setImage(imagePath(image)),
  );
  store.followOne(
    (view) => lookOf(view).tooltip,
    (tooltip) => tray.setToolTip(tooltip),
  );
  store.followOne(
    (view) => lookOf(view).title,
    (title) => tray.setTitle(title, { fontType: 'monospacedDigit' }),
  );

  const menu = Menu.buildFromTemplate([
    { label: 'Show Sessions', click: () => list.open() },
    { type: 'separator' },
    { label: 'Quit ccperch', click: () => app.quit() },
  ]);
  // menubar's own handlers would hide a pinned panel.
  tray.removeAllListeners('click').removeAllListeners('double-click');
  tray.on('click', ({ ctrlKey }) => (ctrlKey ? tray.popUpContextMenu(menu) : list.toggle()));
  if (store.view.isMac) {
    // Here a context menu would swallow the left click. Linux has no right-click event.
    tray.on('right-click', () => tray.popUpContextMenu(menu));
    tray.setIgnoreDoubleClickEvents(true);
  } else tray.setContextMenu(menu);
}
