// A whole turn of the real Claude Code, as `show` prints it.
import { inHome, write } from '../../support/files';
import { ccperch, sessionsNow } from '../../support/processes';
import { eventually } from '../../support/waiting';
import { PROJECT, startClaude, useClaude } from '../rig/claude';
import { command } from '../rig/mock-model';
import {
  ALLOWS_THE_WORK,
  CART,
  claudeWork,
  expectFindingAndAfterthoughts,
  expectWholeTurn,
  findingAndAfterthoughts,
  SENDS_THE_AGENT_BACK,
} from '../rig/turns';

test("a turn's words, commands and edits are read, and its question outlasts an afterthought", async () => {
  useClaude();
  write(`${PROJECT}/cart.js`, CART);
  write('.claude/settings.json', ALLOWS_THE_WORK);
  await ccperch(['install']);
  const claude = await startClaude(claudeWork(inHome(PROJECT)));
  await claude.say('Go @@work');
  await claude.shows(/The subagent has finished/);
  await eventually(async () =>
    expect(await sessionsNow()).toMatchObject([
      { label: 'Asks you', detail: expect.stringContaining('merge it?') },
    ]),
  );

  expectWholeTurn((await ccperch(['show', 'shop', '--turn'])).stdout);
  const { stdout } = await ccperch(['show', 'shop']);
  expect(stdout).toMatch(
    /I will look[^]*All tests pass[^]*The subagent has finished[^]*1 command, 1 failed\n$/,
  );
  expect(stdout).not.toContain('requireAuth');
}, 120_000);

test("a finding outlasts housekeeping, and another tool's hook that sends Claude back", async () => {
  useClaude();
  write('.claude/settings.json', { ...ALLOWS_THE_WORK, ...SENDS_THE_AGENT_BACK });
  await ccperch(['install']);
  const claude = await startClaude({ find: findingAndAfterthoughts({ tools: [command('echo noted')] }) });
  await claude.say('Go @@find');
  await claude.shows(/list is complete/);
  await expectFindingAndAfterthoughts();
}, 120_000);
