// A host is called ready only once an event has gone through its hooks, in the folders that its user really uses.
import { exists, OURS, remove, write } from '../support/files';
import { ccperch, fakeSession, snapshotNow } from '../support/processes';
import { shellHost } from './shell-host';

test("the agents' folders come from the host's login shell, however much that prints", async () => {
  const box = shellHost();
  write(
    box.path('.profile'),
    'printf Welcome; export CLAUDE_CONFIG_DIR="$HOME/my claude" CODEX_HOME=$HOME/cx',
  );
  fakeSession('older', { configDir: box.path('my claude'), env: { HOME: box.home } }).register('idle');
  expect((await ccperch(['remote', 'add', 'box', '--codex'])).code).toBe(0);
  const files = ['my claude/settings.json', 'cx/hooks.json', '.claude/settings.json', '.codex'];
  expect(files.map((file) => exists(box.path(file)))).toEqual([true, true, false, false]);
  expect((await snapshotNow()).sessions).toMatchObject([{ id: 'older', host: 'box' }]);
});

test('`doctor` repeats the trial, and leaves nothing of it', async () => {
  const box = shellHost();
  await ccperch(['remote', 'add', 'box']);
  expect((await ccperch(['doctor'])).stdout).toContain('✓ box');
  expect(box.files().filter((name) => name.includes('trial'))).toEqual([]);
  write(box.path(`${OURS}/hook.cjs`), '');
  expect((await ccperch(['doctor'])).stdout).toMatch(
    /✕ box: A trial event through Claude Code's hook was lost/,
  );
});

test('`show` for a request of this machine that has closed logs in to no host', async () => {
  shellHost();
  await ccperch(['remote', 'add', 'box']);
  remove('ssh-arguments');
  expect((await ccperch(['show', 'codex-4012-977-mk2f0a'])).code).toBe(1);
  expect(exists('ssh-arguments')).toBe(false);
});
