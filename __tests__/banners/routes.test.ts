import path from 'node:path';
import { buildSync } from 'esbuild';
import { ShownBanners } from '../../src/banners/shown-banners';
import { routesFor, withoutBannerText } from '../../src/banners/banner';
import { inHome, OURS, read, write } from '../support/files';
import {
  askingHelpers,
  bannerSaying,
  bannersOnScreen,
  click,
  installNotifier,
} from '../support/mac/notification-centre';
import { callsOf, macProgram, ON_A_MAC } from '../support/mac/programs';
import { start } from '../support/processes';
import { eventually, sleep } from '../support/waiting';

test.each([
  ['an npm install on a Mac', true, false, ['node-notifier']],
  ['the Mac app', true, true, ['electron', 'node-notifier']],
  ['Linux', false, false, ['notify-send', 'electron', 'node-notifier']],
])('the routes for %s', (_, isMac, isPackaged, routes) => {
  expect(routesFor(isMac, isPackaged)).toEqual(routes);
});

function madeUpRoute(name) {
  const onScreen = new Map();
  const show = jest.fn((banner, events) => {
    onScreen.set(banner.id, banner);
    events.onSent(`handle-${banner.id}`);
    return () => onScreen.delete(banner.id);
  });
  const bodies = () => [...onScreen.values()].map(({ body }) => body);
  return { name, show, bodies, removeLeftover: jest.fn(), events: () => show.mock.lastCall[1] };
}

function twoRoutes() {
  const [first, second, onResult] = [madeUpRoute('electron'), madeUpRoute('node-notifier'), jest.fn()];
  return { first, second, onResult, banners: new ShownBanners([first, second], onResult) };
}

test('a failure after the answer raises no banner on the next route', () => {
  const { first, second, banners } = twoRoutes();
  banners.show({ id: 'a' });
  banners.withdraw('a');
  first.events().onFailure({ reason: 'too late', canTryNextRoute: true });
  expect(second.show).not.toHaveBeenCalled();
});

test.each([
  [true, 1, { route: 'node-notifier', wasSent: true, isNotice: false }],
  [false, 0, { route: 'electron', wasSent: false, isNotice: false }],
])(
  'after a failure whose canTryNextRoute is %s, the next route is tried %i times',
  (canTryNextRoute, tries, result) => {
    const { first, second, onResult, banners } = twoRoutes();
    banners.show({ id: 'a' });
    first.events().onFailure({ reason: 'why', canTryNextRoute });
    expect([second.show.mock.calls.length, onResult.mock.lastCall]).toEqual([tries, [result]]);
  },
);

test('a notice makes way for the next banner, which never has its id', () => {
  const { first, banners } = twoRoutes();
  banners.show({ id: 'a', body: 'a prompt' });
  for (const notice of ['first', 'second']) banners.showNotice(notice, jest.fn());
  expect(first.bodies()).toEqual(['a prompt', 'second']);
  banners.show({ id: 'b', body: 'another' });
  expect(first.bodies()).toEqual(['a prompt', 'another']);
  expect(new Set(first.show.mock.calls.map(([{ id }]) => id)).size).toBe(4);
});

test('better words make no second sound, and bring back no dismissed banner', () => {
  const { first, banners } = twoRoutes();
  banners.show({ id: 'a', body: 'waiting', sound: 'prompt' });
  banners.reword('a', { body: 'make' });
  first.events().onGone();
  banners.reword('a', { body: 'make all' });
  expect(first.show.mock.calls.map(([{ body, sound }]) => [body, sound])).toEqual([
    ['waiting', 'prompt'],
    ['make', null],
  ]);
});

test('the next run removes, once, the banners that were left on screen', () => {
  const killed = twoRoutes().banners;
  for (const id of ['a', 'b']) killed.show({ id });
  killed.withdraw('a');
  const { first, banners } = twoRoutes();
  banners.removeLeftovers();
  banners.removeLeftovers();
  expect(first.removeLeftover.mock.calls).toEqual([['handle-b']]);
});

test("a reason that quotes the banner loses the session's words", () => {
  const banner = { title: 'shop: Needs permission', subtitle: 'Layoffs', body: 'cat "plans.txt"' };
  expect(withoutBannerText('Notifications are not allowed: Layoffs cat \\"plans.txt\\"', banner)).toBe(
    'Notifications are not allowed: … … \\"….…\\"',
  );
});

describe("node-notifier's macOS route, with a stand-in for terminal-notifier", () => {
  // It runs in a process of its own, because jest can't import node-notifier. Each line of input withdraws a banner.
  const SENDER = `
    import { createInterface } from 'node:readline';
    import { ShownBanners } from './src/banners/shown-banners';
    import { notifierRoute } from './src/banners/routes/notifier-route';
    const banners = new ShownBanners([notifierRoute(true)], ({ wasSent }) => console.log(wasSent ? 'sent' : 'failed'));
    for (const body of JSON.parse(process.argv[1])) {
      const onClick = () => console.log('clicked ' + body);
      banners.show({ id: body, title: '-shop', subtitle: 'Say "hi"', body, sound: 'prompt', onClick });
    }
    createInterface(process.stdin).on('line', (id) => (banners.withdraw(id), console.log('withdrawn')));`;

  beforeEach(installNotifier);

  function send(bodies, env = {}) {
    const options = { bundle: true, platform: 'node', external: ['node-notifier'], write: false };
    const [{ text }] = buildSync({
      stdin: { contents: SENDER, resolveDir: path.resolve() },
      ...options,
    }).outputFiles;
    const sender = start('node', ['-e', text, JSON.stringify(bodies)], { env: { ...ON_A_MAC, ...env } });
    let output = '';
    sender.stdout.on('data', (chunk) => (output += chunk));
    const lines = () => output.trim().split('\n');
    return {
      lines,
      says: (...expected) => eventually(() => expect(lines()).toEqual(expected)),
      withdraw: (id) => sender.stdin.write(`${id}\n`),
    };
  }

  test("the text stays text, and the click's command holds none of it, wherever our folder is", async () => {
    const body = '-execute $(touch ~/ran) `x` \\';
    const sender = send([body], { CCPERCH_HOME: inHome(`it's "my" $HOME \\ \`földer\``) });
    await sender.says('sent');
    const [banner] = bannersOnScreen();
    expect(banner).toMatchObject({ title: '-shop', subtitle: 'Say "hi"', message: body, sound: 'Ping' });
    expect(banner.command).toMatch(/^echo [\da-f-]{36} > '.*\/app\/clicked-banner'$/);
    await click(banner);
    await sender.says('sent', `clicked ${body}`);
  });

  test('a click counts once, for its own banner, and not after that banner is withdrawn', async () => {
    const sender = send(['one', 'two', 'three']);
    await sender.says('sent', 'sent', 'sent');
    const [one, two, three] = await Promise.all(['one', 'two', 'three'].map(bannerSaying));
    sender.withdraw('one');
    await eventually(() => bannersOnScreen().length === 2);
    for (const banner of [one, two]) await click(banner);
    await eventually(() => sender.lines().includes('clicked two'));
    for (const banner of [two, three]) await click(banner);
    await eventually(() => expect(sender.lines().slice(4)).toEqual(['clicked two', 'clicked three']));
  });

  test('the helper that waits for permission is left alone, and its withdrawn banner is removed afterwards', async () => {
    write('mac/permission', 'not requested yet');
    const sender = send(['welcome']);
    await eventually(() => askingHelpers().length === 1);
    sender.withdraw('welcome');
    await sender.says('withdrawn');
    await sleep(200);
    expect([process.kill(askingHelpers()[0], 0), callsOf('terminal-notifier').length]).toEqual([true, 1]);

    write('mac/permission', 'authorized');
    await eventually(() => callsOf('terminal-notifier').length === 2 && bannersOnScreen().length === 0);
  });

  test('a warning from the helper is no failure', async () => {
    macProgram('terminal-notifier', 'echo a warning >&2');
    await send(['one']).says('sent');
  });

  test.each([
    ['exit 1', 'it ended with status 1'],
    ['echo No centre >&2; exit 1', 'No centre'],
  ])('a helper that does `%s` is logged as "%s"', async (script, reason) => {
    macProgram('terminal-notifier', script);
    await send(['one']).says('failed');
    expect(read(`${OURS}/failures.log`)).toContain(`\tnode-notifier: ${reason}\n`);
  });

  test('a refusal opens the bundle once', async () => {
    write('mac/permission', 'denied');
    await send(['one', 'two']).says('failed', 'failed');
    expect(callsOf('open').map((call) => call.join(' '))).toEqual([
      expect.stringMatching(/^open -n .+\/terminal-notifier.app --args -message /),
    ]);
  });
});
