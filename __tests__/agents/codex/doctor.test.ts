// What `doctor` and `status` say of Codex on this machine.
import { list, OURS, standIn, write } from '../../support/files';
import { installNotifier } from '../../support/mac/notification-centre';
import { ON_A_MAC } from '../../support/mac/programs';
import { ccperch } from '../../support/processes';

const outputOf = async (command) => {
  const { stdout, stderr } = await ccperch([command], ON_A_MAC);
  return stdout + stderr;
};

beforeEach(async () => {
  installNotifier();
  write('.codex/config.toml', '');
  await ccperch(['install', '--codex']);
});

test("a trial event goes through Codex's hook and leaves nothing, and a lost one is a fault", async () => {
  const before = list(`${OURS}/codex`);
  const output = await outputOf('doctor');
  expect(output).toContain("✓ A trial event went through Codex's hook");
  expect(output).toContain("✓ Codex's processes can be listed");
  expect(list(`${OURS}/codex`)).toEqual(before);

  write(`${OURS}/codex/ccperch-hook.sh`, '#!/bin/sh\n', 0o700);
  expect(await outputOf('doctor')).toMatch(
    /✕ A trial event through Codex's hook was lost.*\n.*install --codex/,
  );
});

// The disguise finds lsof on the PATH. On a real Mac, so does ccperch.
test.each([
  ['fails', 'exit 1'],
  ['stalls', 'exec sleep 8'],
])('both say so when lsof %s', async (_, script) => {
  standIn('lsof', script);
  write('.codex/thread-writer-locks/01a2b75f-4280-7000-8000-000000001004.lock', '');
  for (const output of await Promise.all(['doctor', 'status'].map(outputOf)))
    expect(output).toContain("New Codex sessions can't be listed");
});
