// A schedule of the real Claude Code begins a turn by itself. That takes one or two minutes.
import { write } from '../../support/files';
import { ccperch, sessionsNow } from '../../support/processes';
import { eventually } from '../../support/waiting';
import { PROJECT, startClaude, useClaude } from '../rig/claude';
import { uses } from '../rig/mock-model';

const QUESTION = 'The migration loses data. Shall I revert?';

const schedule = (prompt) => ['CronCreate', { cron: '* * * * *', prompt }];

test('an unread question outlasts a monitor, a scheduled prompt and a scheduled command', async () => {
  useClaude();
  write('.claude/settings.json', { permissions: { allow: ['CronCreate', 'Monitor', 'Bash'] } });
  write(`${PROJECT}/.claude/commands/patrol.md`, 'Look around @@patrol');
  await ccperch(['install']);
  const claude = await startClaude({
    plan: [
      uses(['ToolSearch', { query: 'select:CronCreate,Monitor' }]),
      {
        tools: [
          schedule('Check the build @@check'),
          schedule('/patrol'),
          [
            'Monitor',
            { command: 'sleep 3; exit 4', description: 'watch', timeout_ms: 60000, persistent: false },
          ],
        ],
      },
      { text: QUESTION },
    ],
    check: [{ text: 'The build is green.' }],
    patrol: [{ text: 'All is quiet.' }],
  });
  await claude.say('Go @@plan');
  await eventually(() => /is green/.test(claude.screen()) && /is quiet/.test(claude.screen()), 150_000);

  await eventually(async () =>
    expect(await sessionsNow()).toMatchObject([{ label: 'Asks you', detail: QUESTION, unread: true }]),
  );
  await eventually(async () => {
    const { stdout } = await ccperch(['show', 'shop', '--turn']);
    expect(stdout).toMatch(/exit 4:\n\$ sleep 3[^]*Shall I revert\?/);
    expect(stdout).toMatch(/Shall I revert\?[^]*Scheduled: Check the build[^]*The build is green/);
    expect(stdout).toMatch(/Shall I revert\?[^]*Scheduled: \/patrol[^]*All is quiet/);
  });
}, 240_000);
