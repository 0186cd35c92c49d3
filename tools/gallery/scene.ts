// Draws the scene that the address names, with the app's real page. This file stands in for the app behind it.
import { version } from '../../package.json';
import { perform } from '../../src/agents/source';
import { MadeUpSource } from '../../src/demo/made-up-source';
import { snapshotOf } from '../../src/model/snapshot';
import { agentsWith, SCENES } from './scenes';

const scene = SCENES[new URLSearchParams(location.search).get('name')];
// Unless it plays, a scene stays as it is until someone answers or replies.
const sessions = (scene.sessions ?? []).map((sample) => (scene.plays ? sample : { ...sample, steps: [] }));
const source = new MadeUpSource({ ...scene, sessions }, 'claude');

const usualView = {
  pullRequests: {},
  tabs: {},
  agents: agentsWith({ state: 'ok' }),
  choices: { mod: true, answers: true, replies: true },
  remotes: [],
  preferences: {
    alertOnPermission: true,
    alertOnError: true,
    alertOnDone: true,
    sound: true,
    counts: true,
    pullRequests: true,
    shortcut: 'Control+Alt+Super+C',
    nextShortcut: 'Control+Alt+Super+N',
    pausedUntil: 0,
    rules: [],
    pinned: false,
    ...scene.preferences,
  },
  rules: [],
  opensAtLogin: false,
  takenShortcuts: [],
  notice: null,
  bannerProblem: null,
  bannerSender: { name: 'ccperch', settingsUrl: '' },
  isOpen: true,
  hasKeyboard: true,
  hasMenuOpen: false,
  lastOpen: { count: 1, shows: 'sessions', sessionKey: scene.opens?.id },
  maxHeight: 900,
  isMac: true,
  home: '/Users/you',
  version,
};

let onView;

function sendView() {
  const { rows, ended, ...extras } = source.report();
  const listed = rows.map(({ session }) => session);
  const limits = [...extras.limits, ...(scene.otherLimits ?? [])];
  const snapshot = snapshotOf(listed, { ...extras, limits, ended: ended.map(({ session }) => session) });
  onView({ ...usualView, ...scene.view, snapshot });
  window.frameElement?.dispatchEvent(new CustomEvent('snapshot', { detail: snapshot }));
}

/** Lets the page around this frame do what the app would, such as open the list again. */
window.changeView = (changes) => {
  scene.view = { ...scene.view, ...changes };
  sendView();
};

/** The gallery's frame follows the page's size, as the app's window does. */
function resize({ width, height }) {
  if (window.frameElement) Object.assign(window.frameElement, { width, height });
}

window.ccperch = {
  send: (name, argument) => ({ sendView, resize })[name]?.(argument),
  ask: async () => ({ isDone: false, text: 'The gallery reaches no other machine.' }),
  async actAsJson(name, key, input) {
    const row = source.report().rows.find(({ session }) => session.key === key);
    return JSON.stringify({ result: await perform(row && { source, row }, name, input) });
  },
  onView: (listener) => (onView = listener),
  onShortcut: () => undefined,
};

function press(key) {
  const filter = document.getElementById('filter');
  if (key === 'Meta')
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key, metaKey: true, bubbles: true }));
  else if (key.length === 1) {
    filter.value += key;
    filter.dispatchEvent(new Event('input', { bubbles: true }));
  } else {
    for (const type of ['keydown', 'keyup'])
      document.body.dispatchEvent(new KeyboardEvent(type, { key, code: key, bubbles: true }));
  }
}

// The page looks for `window.ccperch` as it loads, so it is imported last.
void import('../../src/renderer').then(() => {
  source.start(sendView);
  for (const key of scene.keys ?? []) press(key);
});
