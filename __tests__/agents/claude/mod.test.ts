// The mod as `install` places it, run against a small stand-in for Claude Code.
import { readReport } from '../../../src/agents/claude/store/mod-report';
import { installEverywhere } from '../../../src/agents/setup';
import { exists, inHome, list, OURS, remove, write } from '../../support/files';
import { loadMod } from '../../support/mod';
import { ccperch, fakeSession } from '../../support/processes';
import { eventually } from '../../support/waiting';

jest.mock('../../../src/agents/claude/install/bundle', () => jest.requireActual('../../settings/built'));

const RESETS_AT = '2027-01-01T10:00:00.000Z';
const usage = (usd, percentUsed?) => ({
  cost: { usd },
  rateLimits: percentUsed ? [{ kind: 'five_hour', percentUsed, resetsAt: RESETS_AT }] : [],
});

const report = (folder = OURS) => readReport(inHome(folder, 'reports/one.json'));

test('limits are dated by the reply that gave them, and outlast a reply without any and a reload', async () => {
  await installEverywhere();
  const { hear, names } = loadMod();
  expect(names.filter((name) => /^(tool|classic)\./.test(name))).toEqual([]);
  await hear('session.measure', usage(1, 42));
  const { limits } = report();
  expect(limits.windows).toEqual([{ kind: 'five_hour', percentUsed: 42, resetsAt: Date.parse(RESETS_AT) }]);

  await hear('session.measure', usage(1, 42));
  await hear('session.measure', usage(2));
  const reloaded = loadMod();
  await reloaded.hear('turn.start');
  expect(report()).toMatchObject({ limits, costUsd: 2, contextWindow: 200_000 });

  await reloaded.hear('session.measure', usage(3, 42));
  expect(report().limits.at).toBeGreaterThan(limits.at);
});

test('the focus is dated by its last change, and no other terminal inherits it', async () => {
  await installEverywhere();
  const { hear } = loadMod();
  await hear('state.set', { value: 'focused' });
  const { focus } = report();
  expect(focus).toMatchObject({ isFocused: true, hasBlurred: false });
  for (const value of ['focused', 'unknown']) await hear('state.set', { value });
  expect(report().focus).toEqual(focus);

  for (const value of ['blurred', 'focused']) await hear('state.set', { value });
  expect(report().focus).toMatchObject({ isFocused: true, hasBlurred: true });
  await loadMod().hear('session.start');
  expect(report().focus).toBeUndefined();
});

test('it writes where ccperch was installed, names its own account, and stops once ccperch is gone', async () => {
  const folder = `it's "$&" odd`;
  await ccperch(['install'], { CCPERCH_HOME: inHome(folder) });
  const { hear } = loadMod({ env: { CLAUDE_CONFIG_DIR: inHome('work') } });
  await hear('session.start');
  expect(report(folder)).toMatchObject({ id: 'one', configDir: inHome('work') });

  remove(folder);
  await hear('session.measure', usage(1, 42));
  expect([exists(folder), exists(OURS)]).toEqual([false, false]);
});

test('with replies off it starts no program', async () => {
  await installEverywhere();
  write(`${OURS}/inbox/.keep`, '');
  const mod = loadMod();
  await mod.hear('session.start', { isInteractive: true });
  await mod.hear('turn.complete');
  expect(mod.programsRun).toBe(0);
});

test("it notes a dialog's reason, and deletes its own process's text when the wait ends", async () => {
  await installEverywhere();
  const session = fakeSession('one');
  session.register('waiting');
  const [own, elsewhere, other] = [`${session.pid}-a.json`, `${session.pid}-b.json`, '1-c.json'];
  for (const [name, sessionId] of [
    [own, 'one'],
    [elsewhere, 'two'],
    [other, 'one'],
  ])
    write(`${OURS}/requests/${name}`, { sessionId });

  const { hear } = loadMod();
  await hear('ui.render', {
    props: { tool: 'Bash', input: {}, tool_use_id: 'toolu_1', reason: 'A wildcard.' },
  });
  await eventually(() => expect(list(`${OURS}/reasons`)).toEqual([`${session.pid}-toolu_1.json`]));
  session.register('busy');
  await eventually(() =>
    expect([list(`${OURS}/requests`), list(`${OURS}/reasons`)]).toEqual([[elsewhere, other].sort(), []]),
  );
});
