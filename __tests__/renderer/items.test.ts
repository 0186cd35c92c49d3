import { snapshotOf } from '../../src/model/snapshot';
import { itemsOf } from '../../src/renderer/list/items';
import { requestToShow } from '../../src/renderer/list/open-request';
import { sessionWith } from '../main/samples';

const snapshot = snapshotOf(
  [
    { id: 'working', status: 'tool', title: 'Café menu' },
    { id: 'ready', unread: true, branch: 'fix-login' },
    { id: 'muted', status: 'error', muted: true, host: 'box' },
    { id: 'script', attended: false },
    { id: 'away', reachable: false, host: 'box' },
  ].map(sessionWith),
  { ended: [{ id: 'dead', title: 'Fix it', project: 'api', host: null }] },
);

test.each([
  ['', [], ['ready', 'working', 'away', '1 muted, 1 scripted', 'Recently ended']],
  ['', ['ended'], ['ready', 'working', 'away', '1 muted, 1 scripted', 'Recently ended', 'dead']],
  ['CAFE', [], ['working']],
  ['fix', [], ['ready', 'dead']],
  ['box shop', [], ['away', 'muted']],
  ['null', [], []],
])('the list with the filter %j and %j unfolded', (filter, unfolded, lines) => {
  expect(itemsOf(snapshot, filter, unfolded).map(({ label, session }) => label ?? session.id)).toEqual(lines);
});

describe('the open request', () => {
  const asking = (id, ...requests) =>
    sessionWith({
      id,
      status: 'permission',
      requests: requests.map((id) => ({ id, answerable: id !== 'terminal' })),
    });
  const shownAfter = (answered, ...sessions) =>
    requestToShow(itemsOf(snapshotOf(sessions), '', []), { itemId: 'session-b', requestId: 'b1' }, answered)
      ?.requestId;

  test('stays when others arrive', () => {
    expect(shownAfter([], asking('a', 'a1'), asking('b', 'b0', 'b1'))).toBe('b1');
  });

  test('gives way, once answered, to the next that can be answered', () => {
    expect(shownAfter(['b1'], asking('a', 'terminal'), asking('b', 'b1'), asking('c', 'c1'))).toBe('c1');
  });

  test("never turns by itself into another session's", () => {
    expect(shownAfter([], asking('a', 'a1'), asking('b'))).toBeUndefined();
    expect(shownAfter([], asking('a', 'a1'), asking('b', 'b2'))).toBe('b2');
  });
});
