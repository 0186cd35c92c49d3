// What the app asks macOS for, as data.
import fs from 'node:fs';
import { rowMenu } from '../../src/main/dropdown/row-menu';
import { keptWithin, windowOptions } from '../../src/main/dropdown/window-shape';
import { trayAppearance } from '../../src/main/tray/appearance';
import { snapshotOf } from '../../src/model/snapshot';
import { sessionWith } from './samples';

const snapshotWith = (...statuses) =>
  snapshotOf(statuses.map((status) => sessionWith(status === 'ready' ? { unread: true } : { status })));

test.each([
  [[], 'noneTemplate.png', '', 'No sessions'],
  [['idle'], 'idleTemplate.png', '○1', '1 idle'],
  [['idle', 'tool', 'thinking'], 'thinking.png', '●2 ○1', '2 working, 1 idle'],
  [['tool', 'error'], 'error.png', '✕1 ●1', '1 failed, 1 working'],
  [['error', 'permission'], 'permission.png', '▲1 ✕1', '1 waiting, 1 failed'],
  [['ready', 'idle'], 'idleUnreadTemplate.png', '✓1 ○1', '1 done, 1 idle'],
  [['ready', 'tool'], 'thinkingUnread.png', '✓1 ●1', '1 done, 1 working'],
  [['ready', 'error'], 'errorUnread.png', '✕1 ✓1', '1 failed, 1 done'],
  [['ready', 'permission'], 'permissionUnread.png', '▲1 ✓1', '1 waiting, 1 done'],
])('the icon for %j, which exists at 1x and 2x', (statuses, image, title, words) => {
  expect(trayAppearance(snapshotWith(...statuses), true)).toEqual({
    image,
    title,
    tooltip: `ccperch: ${words}`,
  });
  const widthOf = (name) => fs.readFileSync(`assets/tray/${name}`).readUInt32BE(16);
  expect([image, image.replace('.png', '@2x.png')].map(widthOf)).toEqual([18, 36]);
});

test('the counts can be turned off', () => {
  expect(trayAppearance(snapshotWith('permission'), false)).toMatchObject({
    image: 'permission.png',
    title: '',
  });
});

test('only on a Mac is the window a vibrant panel', () => {
  expect(windowOptions(true, '')).toMatchObject({
    type: 'panel',
    vibrancy: 'popover',
    webPreferences: { sandbox: true },
  });
  expect(windowOptions(false, '')).not.toHaveProperty('type');
});

test.each([
  [
    { x: 100, y: 100 },
    { x: 100, y: 100 },
  ],
  [
    { x: 3000, y: 2000 },
    { x: 1100, y: 600 },
  ],
  [
    { x: -170, y: 0 },
    { x: 0, y: 25 },
  ],
])('a window at %j is kept on screen', (wanted, kept) => {
  expect(
    keptWithin({ x: 0, y: 25, width: 1440, height: 875 }, { ...wanted, width: 340, height: 300 }),
  ).toMatchObject(kept);
});

const menuFor = (fields, facts = {}, configDir = undefined, restrictions = []) =>
  rowMenu(
    { session: sessionWith(fields), place: { configDir }, restrictions: restrictions ?? undefined },
    { rules: [], isMac: true, ...facts },
    0,
  );

test("the resume command quotes the folder and names another account's", () => {
  const resume = (configDir) => menuFor({ cwd: "/it's $x" }, {}, configDir)[0][1].action.text;
  expect(resume(undefined)).toBe(`cd '/it'\\''s $x' && claude --resume abc`);
  expect(resume('/work')).toContain('&& CLAUDE_CONFIG_DIR=/work claude');
});

test('the resume command has the restrictions, and is not copied while they are unknown', () => {
  const actionWith = (restrictions) => menuFor({}, {}, undefined, restrictions)[0][1].action;
  expect(actionWith(['--tools', '']).text).toMatch(/--resume abc --tools ''$/);
  expect(actionWith(null)).toMatchObject({ type: 'explain' });
});

test("a remote row's menu only copies, and a detached one's has the attach command", () => {
  const [items] = menuFor({ host: 'box' }, { tab: { attachCommand: 'tmux attach' } });
  expect(items.map(({ action }) => action)).toMatchObject([
    { type: 'copy', text: '/code/shop' },
    { type: 'copy', text: expect.stringMatching(/^ssh -t -- box /) },
    { type: 'copy', text: 'tmux attach' },
  ]);
});

test.each([
  [{ unread: true }, [], ['Mark as Read', 'Mute Until Next Turn', 'Mute Session', 'Mute Folder “shop”']],
  [{ asks: true, muted: true }, [], ['Mark as Read']],
  [{ muted: true }, [{ kind: 'mute-folder', folder: '/code' }], ['Unmute Folder “code”']],
  [{ attended: false }, [], ['Count Scripted Runs in “shop”']],
])('the rules that the menu of %j offers', (fields, rules, labels) => {
  expect(menuFor(fields, { rules })[1].map(({ label }) => label)).toEqual(labels);
});
