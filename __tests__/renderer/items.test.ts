import { snapshotOf } from '../../src/model/snapshot';
import { listItems } from '../../src/renderer/list/items';
import { sessionWith } from '../main/samples';

const snapshot = snapshotOf(
  [
    { id: 'working', status: 'tool', title: 'Café menu', detail: 'npm test' },
    { id: 'ready', unread: true, branch: 'fix-login' },
    { id: 'muted', status: 'error', muted: true, host: 'box' },
    { id: 'script', attended: false },
    { id: 'away', reachable: false, host: 'box' },
  ].map(sessionWith),
  { ended: [{ id: 'dead', title: 'Fix it', project: 'api', host: null }] },
);

test.each([
  ['', [], ['ready', 'working', 'away', '1 muted, 1 scripted', 'Recently ended (1)']],
  ['', ['ended'], ['ready', 'working', 'away', '1 muted, 1 scripted', 'Recently ended (1)', 'dead']],
  ['CAFE', [], ['working']],
  ['fix', [], ['ready', 'dead']],
  ['box shop', [], ['away', 'muted']],
  ['npm te', [], ['working']],
  ['null', [], []],
])('the list with the filter %j and %j unfolded', (filter, unfolded, lines) => {
  expect(listItems(snapshot, filter, unfolded).map(({ label, session }) => label ?? session.id)).toEqual(
    lines,
  );
});

test('a folded line says when it holds a prompt', () => {
  const sessions = [
    { id: 'a', muted: true, status: 'permission' },
    { id: 'b', muted: true },
  ].map(sessionWith);
  expect(listItems(snapshotOf(sessions), '', [])).toMatchObject([{ label: '2 muted', waiting: 1 }]);
});
