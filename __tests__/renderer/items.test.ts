import { AGENTS } from '../../src/agents/list';
import { limitsByOwner } from '../../src/model/limit';
import { snapshotOf } from '../../src/model/snapshot';
import { listItems } from '../../src/renderer/list/items';
import { rowLocation } from '../../src/renderer/list/row-text';
import { ListState } from '../../src/renderer/state/list-state';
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

const [claude, codex, script] = [
  { agent: 'claude' },
  { agent: 'codex' },
  { agent: 'codex', attended: false },
];

test.each([
  ['one agent', [codex, codex], [null, null]],
  ['mostly Claude Code', [claude, claude, codex], [null, null, 'Codex']],
  ['mostly Codex', [claude, codex, codex], ['Claude Code', null, null]],
  ['as many of each', [codex, claude], ['Codex', null]],
  ['many folded runs of the other agent', [claude, script, script], [null, 'Codex', 'Codex']],
])('with %s, only rows of the less common agent are marked', (_, fields, marks) => {
  const sessions = fields.map(sessionWith);
  expect(sessions.map((session) => rowLocation(session, sessions, AGENTS).agentName)).toEqual(marks);
});

test.each([
  [[['codex', '~/.codex']], ['Codex']],
  [
    [
      ['codex', '~/.codex'],
      ['claude', '~/.claude'],
      ['claude', '~/.claude'],
    ],
    ['Claude Code', 'Codex'],
  ],
  [
    [
      ['claude', '~/.claude'],
      ['claude', 'box:~/.claude'],
      ['codex', '~/.codex'],
    ],
    ['Claude Code (box:~/.claude)', 'Claude Code (~/.claude)', 'Codex'],
  ],
])('the limits of %j get the lines %j', (accounts, owners) => {
  const limits = accounts.map(([agent, account]) => ({ agent, account }));
  expect(limitsByOwner(limits, AGENTS).map(({ owner }) => owner)).toEqual(owners);
});

test('rows stay put under a pointer that lies still, which leaves the selection to the keyboard', () => {
  const listWith = (status) => snapshotOf([{ id: 'a' }, { id: 'b', status }].map(sessionWith));
  const list = new ListState(listWith('idle'));
  const shown = () => [...list.items, list.selected].map(({ session }) => session.id);
  list.pointAt(undefined);
  list.pick(list.items[0].id);
  list.follow(listWith('permission'), false);
  expect(shown()).toEqual(['a', 'b', 'a']);
  list.pointAway();
  expect(shown()).toEqual(['b', 'a', 'a']);
});
