// A whole turn of the real Codex, as `show` prints it.
import { write } from '../../support/files';
import { ccperch, sessionsNow } from '../../support/processes';
import { eventually, sleep } from '../../support/waiting';
import { PROJECT, useCodex } from '../rig/codex';
import { toolCall } from '../rig/codex-model';
import {
  CART,
  CODEX_WORK,
  expectFindingAndAfterthoughts,
  expectWholeTurn,
  findingAndAfterthoughts,
  SENDS_THE_AGENT_BACK,
} from '../rig/turns';

test("a turn's words, commands and edits are read, also after a fork", async () => {
  const { openTerminal } = await useCodex(CODEX_WORK);
  write(`${PROJECT}/cart.js`, CART);
  await ccperch(['install', '--codex']);
  const terminal = await openTerminal().start('--sandbox workspace-write');
  await terminal.say('Go @@work');
  await terminal.shows(/All tests pass/);
  const { id } = await eventually(async () => (await sessionsNow()).find(({ asks }) => asks) ?? false);
  expectWholeTurn((await ccperch(['show', id, '--turn'])).stdout);

  await terminal.say('/fork');
  await terminal.shows(/Where should the forked/);
  await sleep(500);
  terminal.press('Enter');
  const fork = await eventually(async () => (await sessionsNow()).find((row) => row.id !== id) ?? false);
  await eventually(async () => expectWholeTurn((await ccperch(['show', fork.id, '--turn'])).stdout));
}, 120_000);

test("a finding outlasts housekeeping and another tool's hook, and a rewind goes back to it", async () => {
  const { openTerminal } = await useCodex({
    find: findingAndAfterthoughts({ js: toolCall('exec_command', { cmd: 'echo noted' }) }),
    regret: [{ text: 'Broke it.' }, { text: 'Still broken.' }],
  });
  write('.codex/hooks.json', SENDS_THE_AGENT_BACK);
  await ccperch(['install', '--codex']);
  const terminal = await openTerminal().start();
  await terminal.say('Go @@find');
  await terminal.shows(/list is complete/);
  await expectFindingAndAfterthoughts();

  await terminal.say('Go @@regret');
  await terminal.shows(/Still broken/);
  await eventually(async () =>
    expect(await sessionsNow()).toMatchObject([{ status: 'idle', detail: 'Broke it.' }]),
  );
  terminal.press('Escape');
  await terminal.shows(/esc again/);
  terminal.press('Escape');
  await terminal.shows(/rewind/);
  terminal.press('Enter');
  await eventually(
    async () =>
      expect((await ccperch(['show', 'shop'])).stdout).toMatch(/@@find[^]*list is complete[^]*1 command\n$/),
    30_000,
  );
}, 120_000);
