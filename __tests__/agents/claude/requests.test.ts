// What a request is shown to do. The live suite holds the same against the real dialogs.
import fs from 'node:fs';
import fc from 'fast-check';
import { diffOf } from '../../../src/model/diff';
import { ask } from '../../support/asking';
import { waitingSession } from '../../support/dialog';
import { appendLines, inHome, list, OURS, readJson, remove, write } from '../../support/files';
import { monitorHere } from '../../support/monitor';

const ACCEPT_EDITS = { type: 'setMode', mode: 'acceptEdits', destination: 'session' };
const inShop = (file) => inHome('shop', file);

async function asking(tool, input, fields = {}) {
  write(`${OURS}/answers/.keep`, '');
  const session = waitingSession({ cwd: inHome('shop') });
  const token = await ask(session, tool, input, fields);
  const monitor = monitorHere();
  const id = async () => (await monitor.settledSession()).requests[0].id;
  return {
    ...monitor,
    claude: session,
    token,
    id,
    read: async (requestId?) => monitor.act('readRequest', { requestId: requestId ?? (await id()) }),
  };
}

const shown = async (...what) => (await asking(...what)).read();
const diffIn = ({ parts }) =>
  parts.find(({ type }) => type === 'diff').lines.map(({ number, sign, text }) => `${number} ${sign}${text}`);
const edit = (file, old_string, new_string, more = {}) => [
  'Edit',
  { file_path: file, old_string, new_string, ...more },
];

test.each([
  ['lists it while its text is stored', false, ['make old', 'make new']],
  ['leaves it out once its text was deleted', true, ['make new']],
])(
  'a monitor that starts late, and finds a request older than the wait, %s',
  async (_, isDeleted, listed) => {
    const session = waitingSession();
    const token = await ask(session, 'Bash', { command: 'make old' });
    await ask(session, 'Bash', { command: 'make new' });
    const stateFile = `${OURS}/sessions/one.json`;
    const state = readJson(stateFile);
    state.facts.find((fact) => fact.token === token).at -= 60_000;
    write(stateFile, state);
    if (isDeleted) remove(`${OURS}/requests/${session.pid}-${token}.json`);
    session.register('waiting');

    const { requests } = await monitorHere().settledSession();
    expect(requests.map(({ summary }) => summary)).toEqual(listed);
  },
);

test("a row names another project's file from the home folder", async () => {
  const { settledSession } = await asking(
    'Read',
    { file_path: inHome('billing/cart.js') },
    { cwd: inHome('shop') },
  );
  expect((await settledSession()).detail).toBe('Read: ~/billing/cart.js');
});

test('a command names its folder, and warns of leaving the sandbox and the project', async () => {
  const input = { command: 'r\u200bm \x1b[2J', dangerouslyDisableSandbox: true };
  expect(await shown('Bash', input, { cwd: inHome('infra/prod') })).toMatchObject({
    heading: 'Run a command in ~/infra/prod',
    parts: [{ type: 'code', text: 'r⟨U+200B⟩m ␛[2J' }],
    warnings: [
      expect.stringContaining('outside the project, ~/shop'),
      expect.stringContaining('outside the sandbox'),
    ],
  });
});

test.each([
  ['Write', 'a linked folder', 'docs/config', 'docs', '.ssh', 'Create ~/.ssh/config'],
  ['Read', 'a linked folder', 'docs/config', 'docs', '.ssh', 'Read ~/.ssh/config'],
  ['Write', 'a link to a file that is not there', 'notes', 'notes', '.ssh/config', 'Create ~/.ssh/config'],
])('%s through %s shows the real path', async (tool, _, file, link, target, heading) => {
  for (const folder of ['.ssh', 'shop']) write(`${folder}/other`, '');
  fs.symlinkSync(`../${target}`, inShop(link));
  const warning = `~/shop/${file} leads through a link to ~/.ssh/config, which is outside the project, ~/shop.`;
  expect(await shown(tool, { file_path: inShop(file), content: 'x' })).toMatchObject({
    heading,
    warnings: [warning],
  });
});

test('a project that is itself behind a link gives no warning', async () => {
  write('disk/shop/a', '');
  fs.symlinkSync(inHome('disk/shop'), inHome('shop'));
  expect((await shown('Write', { file_path: inShop('b'), content: 'x' })).warnings).toEqual([]);
});

test.each([
  [
    'part of a line',
    'a\nrm -rf $HOME/build\n',
    ['/build', '/'],
    ['1  a', '2 -rm -rf $HOME/build', '2 +rm -rf $HOME/'],
  ],
  [
    'every place',
    'x=F\nb\ny=F\n',
    ['F', '$&T', { replace_all: true }],
    ['1 -x=F', '1 +x=$&T', '2  b', '3 -y=F', '3 +y=$&T'],
  ],
  ['a Windows file', 'a\r\nb\r\n', ['a\nb', 'c\nb'], ['1 -a', '1 +c', '2  b']],
  ['a deleted line', 'a\nb\n', ['a', ''], ['1 -a', '1  b']],
])("an edit of %s shows the file's own lines", async (_, content, change, lines) => {
  expect(diffIn(await shown(...edit(write('shop/a', content), ...change)))).toEqual(lines);
});

test.each([
  ['text that is not there', () => edit(write('shop/a', '“a”'), '"a"', 'b')],
  ['text that is there twice', () => edit(write('shop/a', 'a a'), 'a', 'b')],
  ['a UTF-16 file', () => edit(write('shop/a', Buffer.from('\ufeffa', 'utf16le')), 'a', 'b')],
  ['a device', () => ['Write', { file_path: '/dev/null', content: 'x' }]],
  [
    'a cell that is not there',
    () => ['NotebookEdit', { notebook_path: write('shop/n', { cells: [] }), cell_id: 'a' }],
  ],
  ['30,000 lines', () => ['Write', { file_path: inShop('a'), content: 'x\n'.repeat(30_000) }]],
])('a change of %s is left to the terminal', async (_, call) => {
  const { read, act, id } = await asking(...call());
  expect(await read()).toMatchObject({
    answering: 'terminal',
    whyTerminal: expect.stringMatching(/can't work out|too large/),
  });
  expect(await act('answer', { requestId: await id(), answer: { type: 'allow' } })).toMatchObject({
    status: 'refused',
  });
});

test.each([
  ['x'.repeat(1_300_000), '1.3 MB'],
  [Buffer.from([0, 255, 1]), '3 bytes'],
])('a write over a file that cannot be shown says what is lost: case %#', async (content, size) => {
  const request = await shown('Write', { file_path: write('shop/a', content), content: 'id,name\n' });
  expect([request.heading, diffIn(request), request.warnings]).toEqual([
    'Overwrite ~/shop/a',
    ['1 +id,name'],
    [expect.stringContaining(`${size} there now will be lost`)],
  ]);
});

test.each([
  ['Write', (file) => ({ file_path: file, content: 'new' })],
  ['ExitPlanMode', (file) => ({ plan: 'first', planFilePath: file })],
])(
  'when the file behind %s changes, it gets a new id, and the old one takes no answer',
  async (tool, inputFor) => {
    const { id, read, act, token } = await asking(tool, inputFor(write('shop/a', 'first')));
    expect(await id()).toBe(token);
    write('shop/a', 'later');
    expect(await act('answer', { requestId: token, answer: { type: 'allow' } })).toMatchObject({
      status: 'refused',
      message: expect.stringContaining('has changed'),
    });
    expect([await read(token), list(`${OURS}/answers`)]).toEqual([null, ['.keep']]);
    expect(JSON.stringify((await read()).parts)).toContain('later');
  },
);

test.each([
  ['a', [ACCEPT_EDITS], ['Allow', 'Allow Edits This Session']],
  ['.claude/a', [ACCEPT_EDITS], ['Allow']],
  ['../a', [ACCEPT_EDITS, { type: 'addDirectories', directories: ['/'], destination: 'session' }], ['Allow']],
  ['a', [{ ...ACCEPT_EDITS, mode: 'bypassPermissions' }], ['Allow']],
  ['a', undefined, ['Allow']],
])('a write of %s with the suggestions %j offers %j', async (file, permission_suggestions, labels) => {
  const { approvals } = await shown(
    'Write',
    { file_path: inShop(file), content: 'x' },
    { permission_suggestions },
  );
  expect(approvals.map(({ label }) => label)).toEqual(labels);
});

test("Claude's words and Claude Code's reason are shown once they are there, and the reason goes with the request", async () => {
  const input = { command: 'rm *' };
  const { read, claude, session } = await asking('Bash', input);
  const noteReason = (reason, asked = input) =>
    write(`${OURS}/reasons/${claude.pid}-toolu_1.json`, {
      version: 1,
      sessionId: 'one',
      tool: 'Bash',
      input: asked,
      reason,
    });
  const said = (id, block) => ({ type: 'assistant', message: { id, content: [block] } });
  noteReason('It is for another command.', { command: 'ls' });
  expect(await read()).toMatchObject({ preface: null, warnings: [] });
  noteReason('This command requires approval');
  expect((await read()).warnings).toEqual([]);

  noteReason("The wildcard can't be checked.");
  appendLines(
    claude.transcript,
    said('old', { type: 'text', text: 'Earlier.' }),
    said('new', { type: 'text', text: 'These are stale.' }),
    said('new', { type: 'tool_use', id: 'toolu_1', name: 'Bash', input }),
  );
  expect(await read()).toMatchObject({
    preface: 'These are stale.',
    warnings: ["The wildcard can't be checked."],
  });
  claude.register('busy');
  session();
  expect([list(`${OURS}/requests`), list(`${OURS}/reasons`)]).toEqual([[], []]);
});

test('a workflow whose script changes is left to the terminal, which would run the old one', async () => {
  const { read } = await asking('Workflow', { scriptPath: write('shop/flow.js', 'drop()') });
  expect(await read()).toMatchObject({ answering: 'ready', parts: [{ text: 'drop()' }, {}] });
  write('shop/flow.js', 'look()');
  expect(await read()).toMatchObject({ answering: 'terminal', parts: [] });
});

test('a question is shown with its header', async () => {
  const { questions } = await shown('AskUserQuestion', {
    questions: [{ header: 'PROD DB', question: 'Which one?' }],
  });
  expect(questions).toMatchObject([{ text: 'PROD DB: Which one?' }]);
});

test('a deeply nested input is shown in proportion to its size', async () => {
  const rows = JSON.parse(`${'['.repeat(1500)}${'1,'.repeat(20_000)}1${']'.repeat(1500)}`);
  const { parts } = await shown('mcp__db__query', { rows });
  expect(parts[0].text).toBe(`rows: ${JSON.stringify(rows)}`);
});

test('a diff holds every change, under the right numbers', async () => {
  const lines = fc.array(fc.constantFrom('a', 'b', 'c', ''), { maxLength: 30, size: 'max' });
  const holds = async (before, after) => {
    const diff = await diffOf(...[before, after].map((each) => each.map((line) => `${line}\n`).join('')));
    const kept = (all, sign) =>
      all.filter((_, at) => !diff.some((line) => line.sign === sign && line.number === at + 1));
    expect(kept(before, '-')).toEqual(kept(after, '+'));
    const misquoted = diff.filter(
      ({ sign, number, text }) => sign !== '…' && text !== (sign === '-' ? before : after)[number - 1],
    );
    expect(misquoted).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(lines, lines, holds));
  const around = (middle, [start, end]) => [...start, ...middle, ...end];
  await fc.assert(
    fc.asyncProperty(lines, fc.tuple(lines, lines), (middle, ends) =>
      holds(around(middle.slice(0, 2), ends), around(middle.slice(2, 3), ends)),
    ),
  );
  const many = Array.from({ length: 1200 }, (_, index) => `${index}`);
  await holds(
    many,
    many.map((line, index) => (index % 2 ? `${line}!` : line)),
  );
});

test("listing a request opens none of the project's files on this thread, and no large one at all", async () => {
  const file = write('shop/big', `${'line\n'.repeat(1_000_000)}old\n${'line\n'.repeat(10)}`);
  write('shop/.git/HEAD', 'ref: refs/heads/main\n');
  const blocking = ['readFileSync', 'openSync', 'statSync'].map((name) => jest.spyOn(fs, name));
  const reads = jest.spyOn(fs.promises, 'readFile');
  const inProject = (spies) =>
    spies
      .flatMap(({ mock }) => mock.calls.map(([name]) => `${name}`))
      .filter((name) => name.startsWith(inShop('')));

  const { id, read } = await asking(...edit(file, 'old', 'new'));
  await id();
  expect(inProject([reads])).not.toContain(file);
  expect(diffIn(await read()).slice(2, 6)).toEqual([
    '1000000  line',
    '1000001 -old',
    '1000001 +new',
    '1000002  line',
  ]);
  expect(inProject(blocking)).toEqual([]);
  jest.restoreAllMocks();
});
