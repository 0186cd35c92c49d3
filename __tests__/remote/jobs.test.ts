// A host's jobs, in this process and this home. The remote suite also kills them for real, over ssh.
import fs from 'node:fs';
import { readRecord } from '../../src/remote/host/record';
import { takeOrder } from '../../src/remote/host/take-order';
import { filesOfCopy } from '../../src/remote/wire/build';
import { LineReader } from '../../src/remote/wire/lines';
import { claudeHealth } from '../support/setup-state';
import { installEverywhere } from '../../src/agents/setup';
import { exists, inHome, OURS, read, remove, SETTINGS, write } from '../support/files';
import { asAddedByEarlier, THEIR_SETTINGS } from './shell-host';
import { IS_FULL_RUN } from '../support/full-run';

// The source has no built files beside it.
jest.mock('../../src/remote/wire/build', () => ({
  ...jest.requireActual('../../src/remote/wire/build'),
  filesOfCopy: () => ({ 'hook.js': 'CCPERCH_HOME', 'cli.js': 'cli', 'package.json': '{}' }),
}));
jest.mock('../../src/agents/claude/install/bundle', () => ({
  get BUNDLE() {
    return { hookFile: `${process.env.HOME}/built/hook.js`, runtimes: [] };
  },
}));
jest.mock('../../src/agents/claude/formats/version', () => ({
  ...jest.requireActual('../../src/agents/claude/formats/version'),
  installedVersion: async () => '2.1.358',
}));

// The made-up hook would lose the trial event.
jest.mock('../../src/settings/trial-event', () => ({ sendTrialEvent: () => undefined }));

beforeEach(() => ['hook.js', 'mod.js'].forEach((name) => write(`built/${name}`, '// This build')));

const WRITES = ['writeFileSync', 'symlinkSync', 'renameSync'];
const DELETIONS = ['rmSync', 'rmdirSync'];

/** From its `step`th change on, the job's `refused` calls fail. `wasCut` is false if it had fewer. */
async function run(job, id, { step = Infinity, refused = [] } = {}) {
  let [steps, printed] = [0, ''];
  const spies = refused.map((name) => {
    const real = fs[name];
    return jest.spyOn(fs, name).mockImplementation((file, ...rest) => {
      // A lock that a killed job leaves goes stale by itself.
      if (`${file}`.endsWith('.lock') || steps++ < step) return real(file, ...rest);
      throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
    });
  });
  spies.push(jest.spyOn(process.stdout, 'write').mockImplementation((text) => !!(printed += text)));
  const choices = { answers: id === 'a', replies: id === 'b', codex: id === 'c' };
  await takeOrder({
    job,
    id,
    choices,
    asked: job === 'add' ? Object.keys(choices).filter((choice) => choices[choice]) : [],
    otherIds: [],
  });
  for (const spy of spies) spy.mockRestore();
  return { ...new LineReader().push(printed)[0], wasCut: steps > step };
}

const KILLED = [...WRITES, ...DELETIONS];
const claudeFiles = () => fs.readdirSync(inHome('.claude'), { recursive: true });

/** Only a full run has the time to cut a job off at every step. */
const STRIDE = IS_FULL_RUN ? 1 : 9;

async function atEachStep(prepare, [job, id], refused, finish) {
  for (let step = Math.floor(STRIDE / 2); ; step += STRIDE) {
    remove('.claude');
    write(SETTINGS, THEIR_SETTINGS);
    await prepare();
    const result = await run(job, id, { step, refused });
    if (!result.wasCut) return expect([result.ok, step > STRIDE]).toEqual([true, true]);
    await finish(result);
    expect([step, claudeFiles(), read(SETTINGS)]).toEqual([step, ['settings.json'], THEIR_SETTINGS]);
  }
}

async function succeed(job, id) {
  expect(await run(job, id)).toMatchObject({ ok: true });
}

function expectWorking(...switchedOn) {
  const copy = Object.keys(filesOfCopy()).map((name) => read(`${OURS}/remote/${name}`));
  const folders = ['answers', 'inbox'].filter((folder) => exists(`${OURS}/${folder}`));
  expect([claudeHealth(), copy, folders]).toEqual([
    { state: 'ok' },
    Object.values(filesOfCopy()),
    switchedOn,
  ]);
  expect(read('.claude/skills/ccperch/.claude-plugin/plugin.json')).toContain('ccperch');
}

test.each([
  ['broken', '{"model": ', 0o600],
  ['read-only', THEIR_SETTINGS, 0o400],
])('%s settings are refused with nothing half done', async (_, text, mode) => {
  write(SETTINGS, text, mode);
  expect(await run('add', 'a')).toMatchObject({
    ok: false,
    leftNothing: true,
    sentences: [expect.stringMatching(/settings\.json.*Fix/)],
  });
  expect(claudeFiles()).toEqual(['settings.json']);
});

test('entries that came with shared settings stay in them', async () => {
  await installEverywhere();
  const shared = read(SETTINGS);
  remove('.claude');
  write(SETTINGS, shared);
  await succeed('add', 'a');
  await succeed('remove', 'a');
  expect([claudeFiles(), read(SETTINGS)]).toEqual([['settings.json'], shared]);
});

test('what 0.2.0 set up stays as it is while another laptop comes and goes', async () => {
  asAddedByEarlier(inHome());
  await succeed('add', 'b');
  await succeed('remove', 'b');
  expectWorking('answers');
});

test.each([
  ['no folder', undefined],
  ['hooks of its own', '{ "hooks": {} }\n'],
  ['our entries, from shared settings', 'shared'],
])('Codex with %s gets its hooks while a laptop wants them, and ends as it was', async (_, text) => {
  const [HOOKS, hooksNow] = ['.codex/hooks.json', () => exists('.codex') && read(HOOKS)];
  if (text === 'shared') await installEverywhere({ codex: true });
  else if (text) write(HOOKS, text);
  remove('.claude');
  const before = hooksNow();
  await succeed('add', 'a');
  expect((await run('add', 'c')).sentences.join()).toMatch(/hooks\.json.*trust/is);
  expect(read(HOOKS)).toContain('ccperch-hook.sh');
  await succeed('remove', 'c');
  expect(hooksNow()).toBe(before);
  await succeed('remove', 'a');
  expect([hooksNow(), exists('.claude')]).toEqual([before, false]);
});

describe('a host that has its own ccperch', () => {
  const theirs = () => [SETTINGS, `${OURS}/hook.cjs`].map(read);
  const upgradeLaptop = () => write('built/hook.js', '// A later build');

  test.each(['before', 'after'])('keeps the hooks that it installed %s us', async (when) => {
    if (when === 'after') await succeed('add', 'plain');
    await installEverywhere();
    const before = theirs();
    upgradeLaptop();
    for (const job of ['add', 'update', 'remove']) await succeed(job, 'plain');
    expect([theirs(), exists(`${OURS}/remote`)]).toEqual([before, false]);
  });

  test.each([
    ['a', 'answers'],
    ['b', 'inbox'],
  ])('has on what laptop %s needs only until it leaves, also after its upgrade', async (id, folder) => {
    await installEverywhere();
    const before = theirs();
    await succeed('add', id);
    upgradeLaptop();
    await succeed('update', id);
    expectWorking(folder);
    await succeed('remove', id);
    expect([theirs(), exists(`${OURS}/${folder}`)]).toEqual([before, false]);
  });

  test('keeps on what it switched on itself', async () => {
    await installEverywhere({ answers: true });
    await succeed('add', 'a');
    await succeed('remove', 'a');
    expect(exists(`${OURS}/answers`)).toBe(true);
  });

  test('of another release refuses --answers, with nothing half done', async () => {
    await installEverywhere();
    const before = claudeFiles();
    upgradeLaptop();
    expect(await run('add', 'a')).toMatchObject({
      ok: false,
      sentences: [expect.stringContaining('install --answers')],
    });
    expect(claudeFiles()).toEqual(before);
  });
});

const nothing = () => undefined;

test('an add that is killed is undone by remove', () =>
  atEachStep(nothing, ['add', 'a'], KILLED, () => succeed('remove', 'a')));

test('an add that is killed is finished by another laptop’s', () =>
  atEachStep(nothing, ['add', 'a'], KILLED, async () => {
    await succeed('add', 'b');
    await succeed('remove', 'a');
    expectWorking('inbox');
    await succeed('remove', 'b');
  }));

test('an update from 0.2.0 that fills the disk leaves the old copy whole, and the hooks ours', () =>
  atEachStep(
    () => asAddedByEarlier(inHome()),
    ['update', 'earlier'],
    ['writeFileSync', 'symlinkSync'],
    async ({ ok }) => {
      if (!ok) expect(read(`${OURS}/remote/hook.js`)).toContain('0.2.0');
      await succeed('update', 'earlier');
      expectWorking('answers');
      await succeed('remove', 'earlier');
    },
  ));

test('an update from 0.2.0 that is killed is finished by the next', () =>
  atEachStep(
    () => asAddedByEarlier(inHome()),
    ['update', 'earlier'],
    KILLED,
    async () => {
      await succeed('update', 'earlier');
      expect(readRecord().entries).toMatchObject([{ id: 'earlier' }]);
      await succeed('remove', 'earlier');
    },
  ));

test('a remove that is killed is finished by the next', () =>
  atEachStep(
    () => succeed('add', 'a'),
    ['remove', 'a'],
    KILLED,
    () => succeed('remove', 'a'),
  ));

test('a remove that is killed is undone by an add', () =>
  atEachStep(
    () => succeed('add', 'a'),
    ['remove', 'a'],
    KILLED,
    async () => {
      await succeed('add', 'a');
      expectWorking('answers');
      await succeed('remove', 'a');
    },
  ));
