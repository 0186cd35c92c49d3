// A whole turn of the real Codex, as `show` prints it here and on a laptop that reaches this home as a host.
import { inHome, standIn, write } from '../../support/files';
import { ccperch, sessionsNow } from '../../support/processes';
import { eventually, sleep } from '../../support/waiting';
import { PROJECT, useCodex } from '../rig/codex';
import { CART, CODEX_WORK, expectWholeTurn } from '../rig/turns';

test("a turn's words, commands and edits are read, also from a host and after a fork", async () => {
  const { openTerminal } = await useCodex(CODEX_WORK);
  write(`${PROJECT}/cart.js`, CART);
  standIn('ssh', `shift $(($# - 2)); HOME=${inHome()} exec sh -c "$2"`);
  const laptop = { HOME: inHome('laptop') };
  await ccperch(['install', '--codex']);
  await ccperch(['remote', 'add', 'box', '--codex'], laptop);
  const terminal = await openTerminal().start('--sandbox workspace-write');
  await terminal.say('Go @@work');
  await terminal.shows(/All tests pass/);
  const { id } = await eventually(async () => (await sessionsNow()).find(({ asks }) => asks));
  for (const env of [{}, laptop]) expectWholeTurn((await ccperch(['show', id, '--turn'], env)).stdout);

  await terminal.say('/fork');
  await terminal.shows(/Where should the forked/);
  await sleep(500);
  terminal.press('Enter');
  const fork = await eventually(async () => (await sessionsNow()).find((row) => row.id !== id));
  await eventually(async () => expectWholeTurn((await ccperch(['show', fork.id, '--turn'])).stdout));
}, 120_000);
