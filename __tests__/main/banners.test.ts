import path from 'node:path';
import { buildSync } from 'esbuild';
import { StandingBanners } from '../../src/main/banners/standing-banners';
import { routesFor } from '../../src/model/banner';
import { exists, read, standIn } from '../support/files';
import { start } from '../support/processes';
import { eventually } from '../support/waiting';

test.each([
  ['an npm install on a Mac', true, false, ['node-notifier']],
  ['the Mac app', true, true, ['electron', 'node-notifier']],
  ['Linux', false, false, ['electron', 'node-notifier']],
])('the routes for %s', (_, isMac, isPackaged, routes) => {
  expect(routesFor(isMac, isPackaged)).toEqual(routes);
});

test('a failure after the answer raises no banner on the next route', () => {
  const [first, second] = [0, 1].map(() => jest.fn(() => jest.fn()));
  const banners = new StandingBanners([first, second]);
  banners.show({ id: 'a' });
  banners.withdraw('a');
  first.mock.calls[0][1]('too late');
  expect(second).not.toHaveBeenCalled();
});

test('a notice makes way for the next banner, which never has its id', () => {
  const standing = new Map();
  const route = jest.fn(({ id, body }) => (standing.set(id, body), () => standing.delete(id)));
  const banners = new StandingBanners([route]);
  banners.show({ id: 'a', body: 'a prompt' });
  for (const notice of ['first', 'second']) banners.showNotice(notice, jest.fn());
  expect([...standing.values()]).toEqual(['a prompt', 'second']);
  banners.show({ id: 'b', body: 'another' });
  expect([...standing.values()]).toEqual(['a prompt', 'another']);
  expect(new Set(route.mock.calls.map(([{ id }]) => id)).size).toBe(4);
});

describe("node-notifier's macOS route, with a stand-in helper", () => {
  const SENDER = `
    import os from 'node:os';
    import { notifierRoute } from './src/monitor/notifier-route';
    Object.assign(os, { type: () => 'Darwin', release: () => '24.0.0' });
    const text = { title: '-shop', subtitle: 'Say "hi"', body: '-execute $(x)', sound: true };
    const banner = { ...text, onClick: () => console.log('clicked') };
    const route = notifierRoute(true, () => console.log('unclear'), process.argv[1]);
    const show = (id) => route({ ...banner, id }, () => console.log('failed'));
    const withdrawals = process.argv.slice(2).map(show);
    process.stdin.on('end', withdrawals[0]).resume();`;

  function send(helperScript, ids = ['alert-1']) {
    const helper = standIn('helper', `printf '%s\\n' "$@" >"$HOME/calls$1"; ${helperScript}`);
    const options = { bundle: true, platform: 'node', external: ['node-notifier'], write: false };
    const [{ text }] = buildSync({
      stdin: { contents: SENDER, resolveDir: path.resolve() },
      ...options,
    }).outputFiles;
    const sender = start('node', ['-e', text, helper, ...ids]);
    const outcome = { said: '', hasEnded: false, withdraw: () => sender.stdin.end() };
    sender.on('exit', () => (outcome.hasEnded = true)).stdout.on('data', (chunk) => (outcome.said += chunk));
    return outcome;
  }

  test('the text goes as quoted values, and the answer ends the helper and removes the banner', async () => {
    const sender = send('[ "$1" = -remove ] || exec sleep 3600');
    await eventually(() =>
      expect(read('calls-title').trim().split('\n')).toEqual([
        ...['-title', '"-shop"', '-message', '"-execute \\$(x)"', '-subtitle', '"Say \\"hi\\""'],
        ...['-group', '"alert-1"', '-sound', '"default"', '-action', 'Show'],
      ]),
    );
    expect(exists('calls-remove')).toBe(false);
    sender.withdraw();
    await eventually(() => sender.hasEnded);
    expect([read('calls-remove'), sender.said]).toEqual(['-remove\n"alert-1"\n', '']);
  });

  test.each([
    ['echo @ACTIONCLICKED', 'clicked'],
    ['echo a warning >&2; echo Show', 'clicked'],
    ['exit 1', 'failed'],
  ])('a helper that does `%s` counts as %s', async (script, result) => {
    const sender = send(script);
    await eventually(() => expect(sender.said).toBe(`${result}\n`));
  });

  test('a click is not taken for a session while another banner stands', async () => {
    const sender = send('echo @ACTIONCLICKED', ['alert-1', 'alert-2']);
    await eventually(() => expect(sender.said).toBe('unclear\nunclear\n'));
  });

  test('a click is taken for the session once the other banner is withdrawn', async () => {
    const clickAfterRemoval = 'until [ -e "$HOME/calls-remove" ]; do sleep 0.05; done; echo @ACTIONCLICKED';
    const sender = send(clickAfterRemoval, ['alert-1', 'alert-2']);
    await eventually(() => exists('calls-title'));
    sender.withdraw();
    await eventually(() => sender.hasEnded);
    expect(sender.said).toBe('clicked\n');
  });
});
