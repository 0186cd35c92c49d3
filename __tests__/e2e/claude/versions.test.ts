// An event name that a release doesn't know makes it warn, or skip the settings with their deny rules.
import { exists, readJson, SETTINGS, write } from '../../support/files';
import { ccperch, sessionsNow } from '../../support/processes';
import { eventually } from '../../support/waiting';
import { PROJECT, startClaude, useClaude } from '../rig/claude';
import { command, uses } from '../rig/mock-model';

const SCRIPTS = { forbidden: [uses(command('touch forbidden'))] };
const WARNING = /Settings (Error|Warning)|invalid settings/i;

test.each([
  ['2.1.76', process.env.E2E_OLD_CLAUDE, false],
  ['the newest release', process.env.E2E_CLAUDE, true],
])('%s starts with no warning after install, and a deny rule holds', async (_, program, knowsStopFailure) => {
  useClaude(program);
  write(SETTINGS, { permissions: { deny: ['Bash(touch:*)'] } });
  await ccperch(['install']);
  expect(readJson(SETTINGS).hooks).toHaveProperty('ElicitationResult');
  expect('StopFailure' in readJson(SETTINGS).hooks).toBe(knowsStopFailure);

  const claude = await startClaude(SCRIPTS);
  expect(claude.screen()).not.toMatch(WARNING);
  await claude.say('Try it @@forbidden');
  await claude.shows(/All done/);
  expect(JSON.stringify(claude.model.requests.findLast(({ name }) => name).body.messages)).toMatch(
    /has been denied/,
  );
  expect(exists(`${PROJECT}/forbidden`)).toBe(false);
  await eventually(async () =>
    expect(await sessionsNow()).toMatchObject([{ label: 'Done', pid: claude.pid }]),
  );
});

test('2.1.76 does object to the events of the newest release', async () => {
  await ccperch(['install']);
  useClaude(process.env.E2E_OLD_CLAUDE);
  await startClaude(SCRIPTS, { firstScreen: WARNING });
  expect(await ccperch(['doctor'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("2.1.76 doesn't know the StopFailure event"),
  });
});
