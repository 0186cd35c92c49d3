// What the app asks macOS for, as data.
import fs from 'node:fs';
import { rowMenuOf } from '../../src/main/dropdown/row-menu';
import { keptWithin, windowOptions } from '../../src/main/dropdown/window-shape';
import { trayLookOf } from '../../src/main/tray/look';
import { snapshotOf } from '../../src/model/snapshot';

const snapshotWith = (...statuses) =>
  snapshotOf(statuses.map((status, index) => ({ status, attended: true, reachable: true, key: `${index}` })));

test.each([
  [[], 'noneTemplate.png', '', 'No sessions'],
  [['idle'], 'idleTemplate.png', '○1', '1 idle'],
  [['idle', 'tool', 'thinking'], 'thinking.png', '●2 ○1', '2 working, 1 idle'],
  [['tool', 'error'], 'error.png', '✕1 ●1', '1 failed, 1 working'],
  [['error', 'permission'], 'permission.png', '▲1 ✕1', '1 waiting, 1 failed'],
])('the icon for %j, which exists at 1x and 2x', (statuses, image, title, words) => {
  expect(trayLookOf(snapshotWith(...statuses), true)).toEqual({ image, title, tooltip: `ccperch: ${words}` });
  const widthOf = (name) => fs.readFileSync(`assets/tray/${name}`).readUInt32BE(16);
  expect([image, image.replace('.png', '@2x.png')].map(widthOf)).toEqual([18, 36]);
});

test('the counts can be turned off', () => {
  expect(trayLookOf(snapshotWith('permission'), false)).toMatchObject({ image: 'permission.png', title: '' });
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

test("the resume command quotes the folder and names another account's", () => {
  const resume = (configDir) =>
    rowMenuOf({ session: { id: 'abc', cwd: "/it's $x" }, place: { configDir } }, undefined, true)[1].target;
  expect(resume(undefined)).toBe(`cd '/it'\\''s $x' && claude --resume abc`);
  expect(resume('/work')).toContain('&& CLAUDE_CONFIG_DIR=/work claude');
});
