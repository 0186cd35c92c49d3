// Real kitty, Zellij, screen and tmux in real X11 windows.
import { Machine, runProgram } from '../../../src/system/programs';
import { focus } from '../../../src/terminals/focus';
import { PanesInFront } from '../../../src/terminals/in-front/panes-in-front';
import { parseListing } from '../../../src/terminals/multiplexers/tmux-server';
import { showInMultiplexers } from '../../../src/terminals/multiplexers/nesting';
import { tabsOf } from '../../../src/terminals/tabs';
import { afterwards } from '../../support/cleanup';
import { inHome, write } from '../../support/files';
import { ccperch, outputOf, SILENT_SUCCESS, start } from '../../support/processes';
import { eventually, sleep } from '../../support/waiting';
import { activeWindow, press, xdotool } from '../rig/desktop';
import { playing, sessionStartedAs, startScreen, startZellij } from '../rig/multiplexers';
import { attach, openXterm, sessionInPane, shownPanes } from '../rig/terminal';
import { privateTmux } from '../rig/tmux';

const placesOf = (sessions) =>
  new Map(Object.entries(sessions).map(([key, { pid }]) => [key, { pid, cwd: '' }]));
const tabOf = async (session) => (await tabsOf(placesOf({ session }))).session;

test('in kitty it goes to the tab', async () => {
  // Debian's kitty has no `kitten`, but takes the same arguments itself.
  write('.local/bin/kitten', '#!/bin/sh\nexec kitty "$@"\n', 0o700);
  const socket = `unix:${inHome('kitty')}`;
  const kitty = (...args) => outputOf('kitty', ['@', '--to', socket, ...args]);
  start('kitty', ['-o', 'allow_remote_control=yes', '--listen-on', socket, ...playing('shop')], {
    stdio: 'ignore',
  });
  const { env } = await sessionStartedAs('shop');
  await eventually(() => kitty('launch', '--type=tab', 'sleep', '3600'));
  await openXterm();

  expect(await ccperch(['focus', 'shop'])).toEqual(SILENT_SUCCESS);
  await eventually(() => expect(activeWindow()).toBe(env.WINDOWID));
  await eventually(() =>
    expect(JSON.parse(kitty('ls'))[0].tabs.map(({ is_focused }) => is_focused)).toEqual([true, false]),
  );
});

describe.each([
  ['screen', startScreen, 'work:1', /^screen -p 1 -r \d+\.work$/],
  ['Zellij', startZellij, 'work', /^zellij attach work$/],
])('%s', (_, startIt, name, attachCommand) => {
  test('it goes to the pane in the present client, and says how to attach when there is none', async () => {
    const { window, shop, lookAway, detach, attach, isShopShown, canSelectPane = true } = await startIt();
    expect(shop.env.WINDOWID).toBe(window);
    expect(await tabOf(shop)).toEqual({ name });

    // A client that has just started may drop its first keys.
    await eventually(async () => (await tabOf(shop)).attachCommand ?? (detach(), false));
    expect((await tabOf(shop)).attachCommand).toMatch(attachCommand);
    expect(await focus({ pid: shop.pid, cwd: '' })).toMatchObject({
      moved: false,
      command: expect.stringMatching(attachCommand),
    });

    const present = await attach();
    await eventually(async () => expect(await tabOf(shop)).toEqual({ name }));
    await eventually(() => (lookAway(), !isShopShown()));
    await openXterm();
    expect(await ccperch(['focus', 'shop'])).toEqual(SILENT_SUCCESS);
    await eventually(() => expect([activeWindow(), isShopShown()]).toEqual([present, canSelectPane]));
  });

  test('with two clients it raises neither, because either may be the wrong one', async () => {
    const { shop, attach } = await startIt();
    await attach();
    const other = await openXterm();
    await eventually(async () => {
      const { terminal } = await showInMultiplexers({ pid: shop.pid, cwd: '' });
      expect(terminal.variables.WINDOWID).toBeUndefined();
    });
    await ccperch(['focus', 'shop']);
    expect(activeWindow()).toBe(other);
  });
});

describe('tmux', () => {
  /** `shop` and `api` are windows 0 and 1 of `work`. */
  function twoWindows(focusEvents = 'on') {
    const tmux = privateTmux();
    const shop = sessionInPane(tmux, 'shop', 'new-session', '-s', 'work');
    const api = sessionInPane(tmux, 'api', 'new-window', '-n', 'the api');
    tmux('set', '-s', 'focus-events', focusEvents);
    return { tmux, shop, api };
  }

  /** `inFront` is as of the last call of `onChange`, and `clients` as of tmux's last answer. */
  function following(sessions) {
    const seen = { inFront: [], clients: [], calls: 0 };
    const panes = new PanesInFront(
      () => (seen.inFront = Object.keys(sessions).filter((key) => panes.isInFront(key))),
      async (call) => {
        seen.calls++;
        const answer = await runProgram(call);
        seen.clients = parseListing(answer.ok ? answer.output : '').clients;
        return answer;
      },
    );
    afterwards(() => panes.stop());
    panes.follow(placesOf(sessions));
    return Object.assign(seen, { panes });
  }

  test('tabs are named as people know them, by one call, and a detached one can be attached', async () => {
    const { tmux, shop, api } = twoWindows();
    const run = jest.fn(runProgram);
    const tabs = await tabsOf(placesOf({ shop, api }), new Machine(run));
    expect([tabs.shop.name, tabs.api.name, run.mock.calls.length]).toEqual(['work:0', 'work:the api', 1]);
    await openXterm(['sh', '-c', tabs.api.attachCommand]);
    await eventually(() => expect(shownPanes(tmux)).toEqual([api.pane]));
    expect(await tabOf(api)).toEqual({ name: 'work:the api' });
  });

  test('the pane in front follows the keyboard', async () => {
    const { tmux, shop, api } = twoWindows();
    const window = await attach(tmux, 'work');
    const seen = following({ shop, api });
    await eventually(() => expect(seen.inFront).toEqual(['shop']));
    press('ctrl+b', 'n');
    await eventually(() => expect(seen.inFront).toEqual(['api']), 6000);
    await openXterm();
    await eventually(() => expect(seen.inFront).toEqual([]), 6000);
    xdotool('windowactivate', window);
    await eventually(() => expect(seen.inFront).toEqual(['api']), 6000);
  });

  test('with focus-events off, no pane is in front although tmux says so', async () => {
    const { tmux, shop } = twoWindows('off');
    await attach(tmux, 'work');
    const { panes } = following({ shop });
    await panes.settled();
    expect([tmux('list-clients', '-F', '#{client_flags}'), panes.isInFront('shop')]).toEqual([
      expect.stringContaining('focused'),
      false,
    ]);
  });

  test('a terminal that sends no focus events is believed only once it has sent one', async () => {
    const { tmux, shop } = twoWindows();
    const silent = start('script', ['-qc', `tmux -S ${tmux.socket} attach`, '/dev/null'], {
      env: { TERM: 'xterm' },
    });
    await eventually(() => tmux('list-clients', '-F', '#{client_flags}').includes('focused'));
    const seen = following({ shop });
    await seen.panes.settled();
    expect(seen.panes.isInFront('shop')).toBe(false);

    silent.stdin.write('\x1b[O');
    await eventually(() => expect(seen.clients).toMatchObject([{ isFocused: false }]));
    silent.stdin.write('\x1b[I');
    await eventually(() => expect(seen.inFront).toEqual(['shop']));
  });

  test('tmux is asked at once about a new session, and not again while nothing happens', async () => {
    const { shop } = twoWindows();
    const seen = following({ shop });
    await seen.panes.settled();
    seen.panes.follow(placesOf({ shop }));
    await sleep(3200);
    expect(seen.calls).toBe(1);
  });
});
