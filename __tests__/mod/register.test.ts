// The mod as `install` places it, run against a small stand-in for Claude Code. The live suite uses the real one.
import { readReport } from '../../src/protocol/mod-report';
import { exists, inHome, OURS, read, remove, write } from '../support/files';
import { ccperch } from '../support/processes';
import { sleep } from '../support/waiting';

const RESETS_AT = '2027-01-01T10:00:00.000Z';
const usage = (usd, percentUsed?) => ({
  cost: { usd },
  rateLimits: percentUsed ? [{ kind: 'five_hour', percentUsed, resetsAt: RESETS_AT }] : [],
});

function loadMod(env = {}) {
  const listeners = new Map();
  const code = read('.claude/skills/ccperch/hooks/register.js').replace(
    /export \{[^}]*\};/,
    'return register;',
  );
  new Function(code)()((name, ...rest) => listeners.set(name, rest.at(-1)));
  const $ = {
    env: { get: async (name) => ({ HOME: inHome(), ...env })[name] },
    session: { id: async () => 'one', usage: async () => ({ context: { window: 200_000 } }) },
    fs: {
      exists: async (file) => exists(file),
      read: async (file) => read(file),
      write: async (...what) => write(...what),
    },
  };
  const send = (name, event) => listeners.get(name)($, event, async (passed) => passed);
  async function hear(name, event = {}) {
    await sleep(2);
    expect(await send(name, event)).toBe(event);
    await send('session.end', {});
  }
  return { hear, names: [...listeners.keys()] };
}

const report = (folder = OURS) => readReport(inHome(folder, 'reports/one.json'));

test('limits are dated by the reply that gave them, and outlast a reply without any and a reload', async () => {
  await ccperch(['install']);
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
  await ccperch(['install']);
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
  const { hear } = loadMod({ CLAUDE_CONFIG_DIR: inHome('work') });
  await hear('session.start');
  expect(report(folder)).toMatchObject({ id: 'one', configDir: inHome('work') });

  remove(folder);
  await hear('session.measure', usage(1, 42));
  expect([exists(folder), exists(OURS)]).toEqual([false, false]);
});
