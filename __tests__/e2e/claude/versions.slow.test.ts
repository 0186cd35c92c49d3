// An event name that a release doesn't know makes it warn, or skip the settings with their deny rules.
import { exists, list, OURS, readJson, SETTINGS, write } from '../../support/files';
import { ccperch, sessionsNow } from '../../support/processes';
import { eventually } from '../../support/waiting';
import { PROJECT, startClaude, useClaude } from '../rig/claude';
import { command, uses } from '../rig/mock-model';
import { olderClaude } from '../../support/full-run';

const SCRIPTS = { forbidden: [uses(command('touch forbidden'))], slow: [uses(command('tail -f README.md'))] };
const WARNING = /Settings (Error|Warning)|invalid settings/i;
const ANY_SIGN_OF_US = /ccperch|hook|plugin|\bmods?\b/i;

test.each([
  ['2.1.199', olderClaude('2.1.199'), { loadsMods: false }],
  ['2.1.311', olderClaude('2.1.311'), { loadsMods: true }],
  ['the newest release', process.env.E2E_CLAUDE, { loadsMods: true }],
])(
  '%s shows nothing of the hooks, answering or the mod, and a deny rule holds',
  async (_, program, release) => {
    expect(program).toBeDefined();
    useClaude(program);
    write(SETTINGS, { permissions: { deny: ['Bash(touch:*)'] } });
    await ccperch(['install', '--answers']);
    const { hooks } = readJson(SETTINGS);
    expect(hooks).toMatchObject({
      ElicitationResult: [{}],
      PermissionRequest: [{ hooks: [{ timeout: 86400 }] }],
    });
    expect(['StopFailure' in hooks, 'PreToolUse' in hooks]).toEqual([true, false]);
    expect(exists('.claude/skills/ccperch/hooks/register.js')).toBe(true);

    const claude = await startClaude(SCRIPTS);
    // The throw-away home has our name in it.
    const shown = () => claude.screen().replace(/ccperch-\w{6}\//g, '');
    expect(shown()).not.toMatch(WARNING);
    expect(shown()).not.toMatch(ANY_SIGN_OF_US);
    await claude.say('Try it @@forbidden');
    await claude.shows(/All done/);
    const { body } = claude.model.requests.findLast(({ name }) => name);
    expect(JSON.stringify(body.messages)).toMatch(/has been denied/);
    expect(JSON.stringify(body)).not.toMatch(/ccperch(?!-\w{6})/);
    expect(exists(`${PROJECT}/forbidden`)).toBe(false);
    await eventually(async () =>
      expect(await sessionsNow()).toMatchObject([{ label: 'Done', pid: claude.pid }]),
    );
    await eventually(() => expect(list(`${OURS}/reports`)).toHaveLength(release.loadsMods ? 1 : 0));
    // The spinner names a running hook for a moment.
    await eventually(() => expect(shown()).not.toMatch(ANY_SIGN_OF_US));
  },
);

test.each([
  ['2.1.199', olderClaude('2.1.199')],
  ['the newest release', process.env.E2E_CLAUDE],
])('with neither tool hooks nor the mod, %s has its running command named', async (_, program) => {
  useClaude(program);
  write(SETTINGS, { permissions: { allow: ['Bash(tail:*)'] } });
  await ccperch(['install', '--no-mod']);
  expect(readJson(SETTINGS).hooks.PreToolUse).toBeUndefined();
  const claude = await startClaude(SCRIPTS);
  await claude.say('Follow it @@slow');
  await eventually(async () =>
    expect(await sessionsNow()).toMatchObject([{ status: 'tool', detail: 'tail -f README.md' }]),
  );
  claude.press('Escape');
  await eventually(async () => expect(await sessionsNow()).toMatchObject([{ status: 'idle' }]));
});

test('2.1.76 does object to the events of the newest release', async () => {
  await ccperch(['install']);
  useClaude(olderClaude('2.1.76'));
  await startClaude(SCRIPTS, { firstScreen: WARNING });
  expect(await ccperch(['doctor'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Claude Code 2.1.76 would skip'),
  });
});
