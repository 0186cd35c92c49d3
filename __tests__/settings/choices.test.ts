// Answering and the mod: switched for all accounts, and remembered.
import fs from 'node:fs';
import { claudeHealth, installIn as addAccount, statusOf } from '../support/setup-state';
import {
  applyChoices,
  installEverywhere,
  changeSetup,
  readChoices,
  requestToRemove,
  uninstallEverywhere,
  upgradeInstalls,
} from '../../src/agents/setup';
import {
  exists,
  inHome,
  list,
  modeOf,
  OURS,
  read,
  readJson,
  remove,
  SETTINGS,
  standIn,
  write,
} from '../support/files';
import { ccperch, outputOf } from '../support/processes';

jest.mock('../../src/agents/claude/install/bundle', () => jest.requireActual('./built'));

const LAUNCHER = '"$HOME/.claude/ccperch/ccperch-hook.sh"';
const ANSWERS = `${OURS}/answers`;
const MOD = '.claude/skills/ccperch';
const CODE = `${MOD}/hooks/register.js`;

const hookOf = (event, file = SETTINGS) => readJson(file).hooks[event][0].hooks[0];

describe('answering', () => {
  test('is switched on for every account, remembered, and switched off to the same bytes', async () => {
    await installEverywhere();
    await addAccount('work');
    const { hooks } = readJson(SETTINGS);
    hooks.PermissionRequest.push({ hooks: [{ type: 'command', command: 'say asked' }] });
    const before = read(write(SETTINGS, { hooks }));
    expect(exists(ANSWERS)).toBe(false);

    expect((await ccperch(['install', '--answers'])).stdout).toContain('Answering is on');
    await addAccount('later');
    for (const file of [SETTINGS, 'work/settings.json', 'later/settings.json'])
      expect(hookOf('PermissionRequest', file)).toEqual({
        type: 'command',
        command: `${LAUNCHER} answer 2>/dev/null || true`,
        timeout: 86400,
      });
    expect([modeOf(ANSWERS), claudeHealth().state]).toEqual([0o700, 'ok']);

    await ccperch(['install', '--no-answers']);
    expect([
      read(SETTINGS),
      exists(ANSWERS),
      hookOf('PermissionRequest', 'work/settings.json').async,
    ]).toEqual([before, false, true]);
  });

  test('uninstalling releases waiting hooks', async () => {
    await installEverywhere({ answers: true });
    await uninstallEverywhere();
    await upgradeInstalls();
    expect([exists(SETTINGS), exists(ANSWERS)]).toEqual([false, false]);
  });

  test('stays off when the settings refuse it, and goes off even if they do', async () => {
    await installEverywhere();
    fs.chmodSync(inHome(SETTINGS), 0o444);
    await expect(applyChoices({ answers: true })).rejects.toThrow('read-only');
    expect([readChoices().answers, exists(ANSWERS)]).toEqual([false, false]);

    fs.chmodSync(inHome(SETTINGS), 0o644);
    await applyChoices({ answers: true });
    write(SETTINGS, '{,');
    await expect(applyChoices({ answers: false })).rejects.toThrow('line 1');
    expect([readChoices().answers, exists(ANSWERS)]).toEqual([false, false]);
  });

  test('cannot be both on and off', async () => {
    expect(await ccperch(['install', '--answers', '--no-answers'])).toMatchObject({ code: 2 });
  });
});

describe('replies', () => {
  const INBOX = `${OURS}/inbox`;

  test('are off at first, remembered once on, and have a private folder only meanwhile', async () => {
    await installEverywhere();
    expect([readChoices().replies, exists(INBOX)]).toEqual([false, false]);
    expect((await ccperch(['install', '--replies'])).stdout).toContain('Replies are on');
    await installEverywhere();
    expect([readChoices().replies, modeOf(INBOX)]).toEqual([true, 0o700]);

    outputOf('mkfifo', [inHome(INBOX, '4242.fifo')]);
    await applyChoices({ replies: false });
    expect(exists(INBOX)).toBe(false);
  });

  test('need the mod, and go off with it', async () => {
    await installEverywhere({ replies: true });
    expect((await ccperch(['install', '--no-mod'])).stdout).toContain('Replies are off');
    await expect(applyChoices({ replies: true })).rejects.toThrow('the mod, which is off');
    expect([readChoices().replies, exists(INBOX)]).toEqual([false, false]);
  });
});

describe('Codex', () => {
  const HOOKS = '.codex/hooks.json';

  test('is switched on, comes back with an install, and is restored to the byte', async () => {
    write(HOOKS, '{ }');
    await installEverywhere();
    expect([read(HOOKS), readChoices().codex]).toEqual(['{ }', undefined]);
    expect((await ccperch(['install', '--codex'])).stdout).toMatch(
      /Added the hooks to \S+hooks.json\.\n[^]*trust/,
    );
    await uninstallEverywhere();
    await upgradeInstalls();
    expect(read(HOOKS)).toBe('{ }');
    await installEverywhere();
    expect(read(HOOKS)).toContain('ccperch');
    expect((await ccperch(['install', '--no-codex'])).stdout).toMatch(/Removed the hooks from \S+hooks.json/);
    expect([read(HOOKS), readChoices().codex]).toEqual(['{ }', false]);
  });

  test('stays off when its file is refused', async () => {
    write(HOOKS, '{,');
    await expect(applyChoices({ codex: true })).rejects.toThrow('hooks.json: line 1');
    expect(readChoices().codex).toBeUndefined();
  });

  test('alone gets no settings for Claude Code and no word of them, until that turns up', async () => {
    standIn('claude', 'exit 127');
    write('.codex/config.toml', '');
    expect([await installEverywhere(), claudeHealth().state]).toEqual([[], 'ok']);
    expect(await ccperch(['install', '--codex'])).toMatchObject({ code: 0, stderr: '' });
    expect([list('.claude'), exists(HOOKS), claudeHealth().state]).toEqual([['ccperch'], true, 'ok']);
    write('.claude.json', {});
    expect(claudeHealth().state).toBe('missing');
  });
});

test("switching off in another release's installation replaces none of its files", async () => {
  await installEverywhere();
  const plain = read(SETTINGS);
  await applyChoices({ answers: true });
  write(`${OURS}/hook.cjs`, '// older');
  await changeSetup({ choices: { answers: false }, keepsRelease: true });
  expect([read(SETTINGS), read(`${OURS}/hook.cjs`)]).toEqual([plain, '// older']);
  expect([readChoices().answers, exists(ANSWERS)]).toEqual([false, false]);
});

describe('the mod', () => {
  test('comes with a first install, which says so, and --no-mod is remembered', async () => {
    expect((await ccperch(['install', '--dry-run'])).stdout).toContain('Would add a mod');
    expect(exists('.claude')).toBe(false);
    expect((await ccperch(['install'])).stdout).toMatch(/Added a mod in .*skills\/ccperch[^]*--no-mod/);
    expect(read(CODE)).not.toContain(inHome());

    expect((await ccperch(['install', '--no-mod'])).stdout).toContain('Removed the mod');
    await installEverywhere();
    expect([exists('.claude/skills'), readChoices().mod]).toEqual([false, false]);
  });

  test('is left for the user of an existing install to choose', async () => {
    write(SETTINGS, '{}');
    write(`${OURS}/installs.json`, { version: 1, installs: [{ configDir: inHome('.claude'), empties: {} }] });
    await installEverywhere();
    await applyChoices({ answers: true });
    expect([readChoices().mod, exists(MOD)]).toEqual([undefined, false]);
    await applyChoices({ mod: true });
    expect(exists(CODE)).toBe(true);
  });

  test('is refreshed by an upgrade, but not rewritten for nothing, nor put back once deleted', async () => {
    await installEverywhere();
    const [current, { ino }] = [read(CODE), fs.statSync(inHome(CODE))];
    await upgradeInstalls();
    expect(fs.statSync(inHome(CODE)).ino).toBe(ino);
    write(CODE, '// older');
    await upgradeInstalls();
    expect(read(CODE)).toBe(current);
    remove(MOD);
    await upgradeInstalls();
    expect(exists(MOD)).toBe(false);
  });

  test("leaves a folder of that name alone when it isn't ours", async () => {
    write(`${MOD}/.claude-plugin/plugin.json`, { name: 'ccperch' });
    expect(await ccperch(['install'])).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('left alone'),
    });
    await uninstallEverywhere();
    expect([list(MOD), read(`${MOD}/.claude-plugin/plugin.json`)]).toEqual([
      ['.claude-plugin'],
      '{"name":"ccperch"}',
    ]);
  });

  test('keeps a linked skills folder a link, and stays while an account that shares it does', async () => {
    for (const folder of ['dotfiles/skills', '.claude', 'work'])
      fs.mkdirSync(inHome(folder), { recursive: true });
    for (const account of ['.claude', 'work'])
      fs.symlinkSync(inHome('dotfiles/skills'), inHome(account, 'skills'));
    await installEverywhere();
    await addAccount('work');
    await changeSetup(requestToRemove(inHome('work')));
    expect(exists(CODE)).toBe(true);
    await uninstallEverywhere();
    expect([fs.readlinkSync(inHome('.claude/skills')), fs.readdirSync(inHome('dotfiles/skills'))]).toEqual([
      inHome('dotfiles/skills'),
      [],
    ]);
  });

  test('leaves with the hooks of an account that shares the settings', async () => {
    await installEverywhere();
    fs.mkdirSync(inHome('work'));
    fs.symlinkSync(inHome(SETTINGS), inHome('work/settings.json'));
    await addAccount('work');
    await changeSetup(requestToRemove(inHome('work')));
    expect([exists(MOD), exists('work/skills')]).toEqual([false, false]);
  });

  test("takes none of the user's files or folders with it", async () => {
    fs.mkdirSync(inHome('work/skills'), { recursive: true });
    await installEverywhere();
    await addAccount('work');
    write(`${MOD}/notes.md`, 'mine');
    await uninstallEverywhere();
    expect([list(MOD), list('work')]).toEqual([['notes.md'], ['skills']]);
  });
});

test('the choice of replies outlasts the mod being off', async () => {
  await ccperch(['install', '--replies']);
  expect((await ccperch(['install', '--no-mod'])).stdout).toContain('until the mod is back on');
  expect(exists(`${OURS}/inbox`)).toBe(false);
  expect((await ccperch(['install', '--mod'])).stdout).toContain('Replies are on');
  expect(exists(`${OURS}/inbox`)).toBe(true);
  expect(read('.claude/skills/ccperch/hooks/register.js')).toContain('CCPERCH_REPLIES = true');
});

test('switching off works on a full disk, and lasts', async () => {
  write(
    `${OURS}/remotes.json`,
    JSON.stringify({ version: 1, remotes: [{ name: 'é' }, { name: 'box', answers: true }] }, null, 2),
  );
  await ccperch(['install', '--answers', '--replies', '--codex']);
  // Nothing can be created, though an existing file can be written over.
  const fullDisk = `const fs = require('fs');
    const isNew = { mkdirSync: (file) => !fs.existsSync(file), writeFileSync: () => true };
    for (const [name, needsRoom] of Object.entries(isNew)) {
      const real = fs[name];
      fs[name] = (...args) => {
        if (needsRoom(...args)) throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
        return real(...args);
      };
    }`;
  const env = { NODE_OPTIONS: `--require ${write('full-disk.cjs', fullDisk)}` };
  expect(await ccperch(['install', '--no-answers', '--no-replies', '--no-codex'], env)).toMatchObject({
    stdout: "Answering is off.\nReplies are off.\nCodex's sessions are not listed.\n",
    stderr: expect.stringContaining('ENOSPC'),
  });
  await ccperch(['remote', 'add', 'box', '--no-answers'], env);
  expect(readJson(`${OURS}/remotes.json`).remotes[1]).toEqual({ name: 'box', answers: false });
  const inUse = () => [ANSWERS, `${OURS}/inbox`, `${OURS}/codex/ccperch-hook.sh`].filter(exists);
  expect([inUse(), statusOf('codex').isInUse]).toEqual([[], false]);

  // The next launch that finds room finishes the job.
  await upgradeInstalls();
  expect([inUse(), hookOf('PermissionRequest').async, exists('.codex/hooks.json')]).toEqual([
    [],
    true,
    false,
  ]);
});
