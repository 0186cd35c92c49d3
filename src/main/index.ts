// The app's start-up, in order.
import { app, Menu, powerMonitor, screen } from 'electron';
import { snapshotOf } from '../model/snapshot';
import { startMonitor } from '../monitor/start';
import { logFailure } from '../protocol/failure-log';
import { BUNDLE } from '../settings/installation/bundle';
import { healthOfAll } from '../settings/installation/health';
import { refreshHook } from '../settings/installation/install';
import { readPreferences } from '../settings/preferences/preferences-file';
import { errorMessage } from '../system/files';
import { AlertBanners } from './banners/alert-banners';
import { setUpBanners } from './banners/set-up';
import { changePreferences, commandsFor } from './dropdown/commands';
import { Dropdown } from './dropdown/dropdown';
import { serveCommands } from './dropdown/page';
import { claimFirstLaunch } from './hook-setup';
import { PullRequestLookups } from './pull-requests/lookups';
import { Store } from './store';
import { opensAtLogin, registerShortcut } from './system-settings';
import { createTray, driveTray } from './tray/tray';
import { welcome } from './welcome';

const isMac = process.platform === 'darwin';

/** Starting `gh` or reading files as the list opens would hold up its first frame. */
const afterPaint = (work: () => void): void => void setTimeout(work, 50);

async function start(): Promise<void> {
  const store = new Store({
    snapshot: snapshotOf([]),
    pullRequests: {},
    hooks: healthOfAll(),
    preferences: readPreferences(),
    opensAtLogin: opensAtLogin(),
    isShortcutTaken: false,
    notice: null,
    bannerProblem: null,
    isOpen: false,
    isMac,
  });

  const tray = createTray(store.view);
  const dropdown = new Dropdown(tray, store, (panelPosition) => changePreferences(store, { panelPosition }));
  await dropdown.created;
  const open = (): void => void dropdown.open();
  driveTray(tray, store, { open, toggle: () => dropdown.toggleByIcon() });

  const banners = setUpBanners(store, open);

  function showNotice(notice: string): void {
    store.update({ notice });
    banners.showNotice(notice, open);
  }

  const alertBanners = new AlertBanners(banners, (key) => void commands.goTo(key));
  const { monitor } = startMonitor({
    onMessage(message) {
      if (message.type === 'snapshot') store.update({ snapshot: message });
      else alertBanners.follow(message, store.view.preferences);
    },
  });
  const commands = commandsFor({ store, monitor, dropdown, showNotice });
  serveCommands(
    commands,
    (sender) => sender === dropdown.page,
    (error) => store.update({ notice: errorMessage(error) }),
  );
  store.follow(commands.sendView);

  const pullRequests = new PullRequestLookups((found) => store.update({ pullRequests: found }));
  store.followOne(
    ({ isOpen, preferences, snapshot }) =>
      isOpen && preferences.pullRequests ? snapshot.sessions : undefined,
    (sessions = []) => afterPaint(() => pullRequests.follow(sessions)),
  );
  store.followOne(
    ({ preferences }) => preferences.shortcut,
    (shortcut) => store.update({ isShortcutTaken: !registerShortcut(shortcut, () => dropdown.toggle()) }),
  );
  store.followOne(
    ({ preferences }) => preferences.pinned,
    () => dropdown.place(),
  );
  store.followOne(
    ({ isOpen }) => isOpen,
    (isOpen) => isOpen && afterPaint(lookAgain),
  );

  function lookAgain(): void {
    monitor.refresh();
    store.update({ hooks: healthOfAll(), opensAtLogin: opensAtLogin() });
  }

  powerMonitor.on('resume', lookAgain);
  screen.on('display-removed', () => dropdown.place());
  // Opening a running app from Finder starts no second process.
  app.on('second-instance', open).on('activate', open);

  if (store.view.preferences.pinned) dropdown.showWithoutKeyboard();
  if (claimFirstLaunch()) {
    // macOS asks whether to allow banners at the first one, which had better not be a prompt.
    showNotice(await welcome());
    lookAgain();
  }
  refreshHook(BUNDLE);
}

if (app.requestSingleInstanceLock()) {
  if (isMac) app.setActivationPolicy('accessory');
  Menu.setApplicationMenu(null);
  // Without a listener, Electron would quit when the window is closed.
  app.on('window-all-closed', () => undefined);
  process.on('unhandledRejection', (error) => logFailure('app', error));
  process.on('uncaughtException', (error) => logFailure('app', error));
  void app.whenReady().then(start);
} else app.quit();
