// The app's start-up, in order.
import { homedir } from 'node:os';
import { app, Menu, powerMonitor, screen } from 'electron';
import { version } from '../../package.json';
import { createDemoSources, DEMO_FLAG } from '../demo';
import { snapshotOf } from '../model/snapshot';
import { ACT_CHANNEL, type Notice, type OpenEvent, type RemoteResult, type View } from '../model/view';
import { rulesInForce } from '../monitor/rule-actions';
import { startMonitor } from '../monitor/start';
import { logFailure } from '../system/failure-log';
import { followPreferences, readPreferences } from '../settings/preferences-file';
import { errorMessage } from '../system/files';
import { Announcer } from '../banners/announcer';
import { followPresence, openListWhenReopened, refuseAppNap } from './system-events';
import { bannerCommands, greetUser, setUpBanners } from './banners/set-up';
import { Dropdown } from './dropdown/dropdown';
import { servePage } from './dropdown/page';
import { pageActions } from './dropdown/page-actions';
import { sessionCommands } from './dropdown/session-commands';
import { changePreferences, remoteQueries, settingsCommands, upgrade } from './dropdown/settings-commands';
import { refreshEverything, lookUpWhileOpen } from './dropdown/while-open';
import { windowCommands } from './dropdown/window-commands';
import { claimFirstLaunch, setUpNewUser, welcomeCommands } from './first-launch';
import { readInstalled } from './installed';
import { endPauseFromFuture } from './pause';
import { SampleRequest } from './sample';
import { becomeOnlyInstance } from './single-instance';
import { Store } from './store';
import { followShortcuts } from './shortcuts';
import { createTray, driveTray } from './tray/tray';

const isMac = process.platform === 'darwin';
const isDemo = process.argv.includes(DEMO_FLAG);

/** ssh ignores the demo's home folder, so it would reach the user's real machines. */
const refuseRemote = (): Promise<RemoteResult> =>
  Promise.resolve({ isDone: false, text: 'The demo reaches no other machine.' });

const firstView = (): View => ({
  ...readInstalled(),
  snapshot: snapshotOf([]),
  pullRequests: {},
  tabs: {},
  preferences: readPreferences(),
  rules: [],
  takenShortcuts: [],
  notice: null,
  welcome: null,
  sample: null,
  bannerProblem: null,
  bannerSender: null,
  isOpen: false,
  hasKeyboard: false,
  hasMenuOpen: false,
  lastOpen: { count: 0, shows: 'sessions' },
  maxHeight: screen.getPrimaryDisplay().workArea.height,
  isMac,
  home: homedir(),
  version,
});

async function start(): Promise<void> {
  const store = new Store(firstView());
  const tray = createTray(store.view);
  const dropdown = new Dropdown(
    tray,
    store,
    (panelPosition) => void changePreferences(store, { panelPosition }),
  );
  await dropdown.created;
  const open = (shows?: OpenEvent['shows']): void => void dropdown.open({ shows });
  driveTray(tray, store, { open, toggle: () => dropdown.toggleByIcon() });

  const banners = setUpBanners(store);
  const announcer = new Announcer(banners, {
    open,
    goTo: (key) => void commands.goTo(key),
    openPane: (sessionKey) => void dropdown.open({ sessionKey }),
    listHasKeyboard: () => store.view.hasKeyboard,
  });
  function showNotice(notice: Notice): void {
    store.update({ notice });
    banners.showNotice(notice.text, () => open());
  }

  const { monitor } = startMonitor(
    {
      onMessage: (message) =>
        message.type === 'snapshot' ? store.update({ snapshot: message }) : announcer.note(message),
      onUpdate() {
        void endPauseFromFuture(store);
        announcer.review();
      },
      isUserPresent: followPresence(),
    },
    isDemo ? createDemoSources() : undefined,
  );
  announcer.follow(monitor, () => store.view.preferences);
  store.followOne(
    ({ preferences }) => preferences,
    () => announcer.review(),
  );
  store.followOne(
    ({ hasKeyboard }) => hasKeyboard,
    () => announcer.review(),
  );
  followPreferences((preferences) => store.update({ preferences }));
  store.followOne(
    ({ preferences }) => preferences.rules,
    (rules) => store.update({ rules: rulesInForce(monitor, rules) }),
  );

  const sample = new SampleRequest(store);
  const onOpened = (sessionKey: string): void => announcer.noteOpened(sessionKey);
  const commands = {
    ...windowCommands(store, dropdown),
    ...bannerCommands(store, banners, () => open()),
    ...welcomeCommands(store, dropdown, sample),
    ...sample.wrapCommands(sessionCommands({ store, monitor, dropdown, showNotice, onOpened })),
    ...settingsCommands(store, monitor),
  };
  const queries = {
    [ACT_CHANNEL]: sample.wrapActions(pageActions(monitor, () => store.view.isOpen, onOpened)),
    ...(isDemo ? { addRemote: refuseRemote, removeRemote: refuseRemote } : remoteQueries(store)),
  };
  servePage(
    { commands, queries },
    (sender) => sender === dropdown.page,
    (error) => store.update({ notice: { text: errorMessage(error) } }),
  );
  store.follow(commands.sendView);
  lookUpWhileOpen(store, monitor);
  followShortcuts(store, dropdown, {
    shortcut: () => dropdown.toggle(),
    nextShortcut: () => void commands.goToNext(),
  });

  store.followOne(
    ({ preferences }) => preferences.pinned,
    () => dropdown.place(),
  );
  screen.on('display-removed', () => dropdown.place());
  powerMonitor.on('resume', () => refreshEverything(store, monitor));
  app.on('second-instance', () => open());
  openListWhenReopened({
    isListOpen: () => store.view.isOpen,
    lastBannerClickAt: () => banners.lastClickAt,
    openList: () => open(),
  });
  app.on('before-quit', () => {
    announcer.stop();
    monitor.stop();
  });

  if (store.view.preferences.pinned) dropdown.showWithoutKeyboard();
  const isFirstLaunch = claimFirstLaunch();
  if (isFirstLaunch) await setUpNewUser(store, isDemo);
  await greetUser(store, banners, () => dropdown.open(), isFirstLaunch);
  await upgrade(store);
}

if (isMac) {
  app.setActivationPolicy('accessory');
  refuseAppNap();
}
// This menu is never shown, but on macOS ⌘C and ⌘V work in a text field only if it exists.
Menu.setApplicationMenu(isMac ? Menu.buildFromTemplate([{ role: 'editMenu' }]) : null);
// Without a listener, Electron would quit when the window is closed.
app.on('window-all-closed', () => undefined);
process.on('unhandledRejection', (error) => logFailure('app', error));
process.on('uncaughtException', (error) => logFailure('app', error));
void becomeOnlyInstance().then((isOnly) => (isOnly ? app.whenReady().then(start) : app.quit()));
