// What a host does to stay within a laptop's limits and choices.
import { PassThrough } from 'node:stream';
import { replyTo } from '../../src/remote/host/calls';
import { Reporter } from '../../src/remote/host/reporter';
import { SourceGroup } from '../../src/agents/source-group';
import { LIMITS } from '../../src/remote/wire/limits';
import { LineReader } from '../../src/remote/wire/lines';
import { eventually } from '../support/waiting';
import { hostRow, waitingRow } from './scripted-host';

const rowOf = (sent) => ({
  ...sent,
  session: { ...sent.session, reachable: true },
  place: { cwd: '' },
  reviewAt: Infinity,
});

function reporterOf(source, { others = [], choices = {} } = {}) {
  const sources = new SourceGroup([source, ...others].map((each) => ({ start() {}, ...each })));
  sources.start(() => {});
  const output = new PassThrough({ encoding: 'utf8', highWaterMark: 1 });
  const sent = () => new LineReader().push(output.read() ?? '');
  return {
    reporter: new Reporter(sources, () => ({ choices }), output),
    sent,
  };
}

test('of too many sessions it sends the most urgent, and says how many there are', () => {
  const rows = [...Array.from({ length: 300 }, (_, key) => hostRow(`${key}`)), waitingRow('last', 'ask')].map(
    rowOf,
  );
  const { reporter, sent } = reporterOf({ report: () => ({ rows }) });
  reporter.report();
  const [report] = sent();
  expect([report.total, report.rows.length, report.rows.at(-1).session.key]).toEqual([
    301,
    LIMITS.rows,
    'last',
  ]);
});

test('reports do not pile up on a stalled link', () => {
  let reports = 0;
  const { reporter, sent } = reporterOf({ report: () => ({ rows: [rowOf(hostRow(`${++reports}`))] }) });
  for (let times = 0; times < 10; times++) reporter.report();
  expect(sent()).toHaveLength(1);
});

test('a row that changes with time alone is sent again then', async () => {
  const dueAt = Date.now() + 100;
  const report = (now) => ({
    rows: [now < dueAt ? { ...rowOf(hostRow('early')), reviewAt: dueAt } : rowOf(hostRow('late'))],
  });
  const { reporter, sent } = reporterOf({ report });
  reporter.report();
  await eventually(() => sent().at(-1)?.rows[0].session.key === 'late');
});

test.each([
  [true, ['claude', 'codex']],
  [false, ['claude']],
])(
  'with codex %s it sends %j, and a source that fails costs only its own rows until it is retried',
  async (codex, keys) => {
    const sourceOf = (agent) => ({ report: () => ({ rows: [rowOf(hostRow(agent, { agent }))] }) });
    const failing = {
      name: 'Some sessions',
      report: jest
        .fn(() => ({ rows: [] }))
        .mockImplementationOnce(() => {
          throw new Error('A fault');
        }),
    };
    const { reporter, sent } = reporterOf(failing, {
      others: ['claude', 'codex'].map(sourceOf),
      choices: { codex },
    });
    reporter.report();
    const [{ rows, problem }] = sent();
    expect([rows.map(({ session }) => session.key), problem]).toEqual([
      keys,
      expect.stringContaining('A fault'),
    ]);
    await eventually(() => expect(sent().map((report) => report.problem)).toEqual([undefined]));
  },
);

test('a source that throws as it starts gives its problem', () => {
  const { reporter, sent } = reporterOf({
    start() {
      throw new Error('Too many open files');
    },
    report: () => ({ rows: [] }),
  });
  reporter.report();
  expect(sent()[0].problem).toBe("Some sessions can't be shown: Too many open files");
});

const ask = (action, input, code, choices = {}) =>
  replyTo(
    { name: 'act', action, key: '1', input, notAfter: Infinity },
    [{ row: rowOf(hostRow('1')), source: { actions: { [action]: code } } }],
    choices,
  );

test('a request that would not fit on a line is refused as too large', async () => {
  const request = { parts: [{ type: 'code', text: 'x'.repeat(LIMITS.line) }] };
  expect(await ask('readRequest', { requestId: 'ask' }, async () => request)).toEqual({
    problem: expect.stringContaining('too large'),
  });
});

test.each([
  ['answer', { requestId: 'ask', answer: { type: 'allow' } }, 'answers'],
  ['reply', { position: 'p', text: 'Go on' }, 'replies'],
])('%s is done only for a laptop that has switched it on', async (action, input, consent) => {
  const code = jest.fn(async () => 'done');
  const refusal = await ask(action, input, code, { answers: true, replies: true, [consent]: false });
  expect([refusal, code.mock.calls]).toEqual([{ problem: expect.stringContaining('nothing was sent') }, []]);
  expect(await ask(action, input, code, { [consent]: true })).toEqual({ output: 'done' });
});
