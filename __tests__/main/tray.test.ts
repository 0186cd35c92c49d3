// What the icon adds to the snapshot's own state.
import fs from 'node:fs';
import { trayAppearance } from '../../src/main/tray/appearance';
import { inListOrder } from '../../src/model/list-order';
import { snapshotOf } from '../../src/model/snapshot';
import { sessionWith } from './samples';

const SESSIONS = {
  waiting: { status: 'permission' },
  failed: { status: 'error' },
  asks: { asks: true },
  ready: { unread: true },
  seenFailure: { status: 'error', failureSeen: true },
  working: { status: 'tool' },
  lost: { status: 'permission', host: 'box', reachable: false },
  lostAndMuted: { status: 'permission', host: 'box', reachable: false, muted: true },
};
const snapshotWith = (names) => snapshotOf(names.map((id) => sessionWith({ id, ...SESSIONS[id] })));

test.each([
  [['asks'], 'idleUnreadTemplate', '?1', '1 question'],
  [['seenFailure'], 'idleTemplate', '✕1', '1 failed'],
  [['seenFailure', 'working'], 'thinking', '✕1 ●1', '1 failed, 1 working'],
  [['seenFailure', 'failed'], 'error', '✕2', '2 failed'],
  [['lost'], 'unreachable', '△1', 'Nothing to count. Lost touch with box, with 1 waiting'],
  [['lost', 'ready'], 'unreachableUnread', '△1 ✓1', '1 done. Lost touch with box, with 1 waiting'],
  [['lost', 'waiting'], 'permission', '△1 ▲1', '1 waiting. Lost touch with box, with 1 waiting'],
  [['lostAndMuted'], 'noneTemplate', '', 'Nothing to count'],
])('the icon for %j', (names, image, title, words) => {
  expect(trayAppearance(snapshotWith(names), true)).toEqual({
    image: `${image}.png`,
    title,
    tooltip: `ccperch: ${words}`,
  });
  expect(fs.readdirSync('assets/tray')).toEqual(expect.arrayContaining([`${image}.png`, `${image}@2x.png`]));
});

test("the list has a question first among the ready and a seen failure after them, and the JSON's order stays", () => {
  const inList = ['waiting', 'failed', 'asks', 'ready', 'seenFailure', 'working'];
  const { sessions, counts, unread } = snapshotWith(inList);
  expect(inListOrder(sessions).map(({ id }) => id)).toEqual(inList);
  expect(sessions.map(({ id }) => id)).toEqual([
    'waiting',
    'failed',
    'seenFailure',
    'working',
    'ready',
    'asks',
  ]);
  expect([counts, unread]).toEqual([{ permission: 1, error: 2, thinking: 1, idle: 2 }, 1]);
});
