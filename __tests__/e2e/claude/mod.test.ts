// The mod that `ccperch install` places, inside the real Claude Code with a made-up login.
import { readReport } from '../../../src/agents/claude/store/mod-report';
import { exists, inHome, list, OURS, remove } from '../../support/files';
import { ccperch, run, watch } from '../../support/processes';
import { eventually } from '../../support/waiting';
import { MADE_UP_LOGIN, startClaude, useClaude } from '../rig/claude';
import { limitHeaders, limitReached } from '../rig/mock-model';
import { claudeReleases } from '../../support/full-run';

const HOUR_MS = 3_600_000;
const thisHour = Math.floor(Date.now() / HOUR_MS) * HOUR_MS;
const [soon, later] = [thisHour + 3 * HOUR_MS, thisHour + 72 * HOUR_MS];

const SCRIPTS = {
  metered: [{ text: 'Metered.', headers: limitHeaders({ '5h': [0.42, soon], '7d': [0.61, later] }) }],
  plain: [{ text: 'Unmetered.', cachedTokens: 5000 }],
  over: [limitReached(soon)],
};
const WINDOWS = [
  { kind: 'five_hour', percentUsed: 42, resetsAt: soon },
  { kind: 'seven_day', percentUsed: 61, resetsAt: later },
];

const reports = () => list(`${OURS}/reports`).map((name) => readReport(inHome(OURS, 'reports', name)));
const limitsIn = ({ messages }) => messages.findLast(({ type }) => type === 'snapshot').limits;

async function loggedIn(program = process.env.E2E_CLAUDE) {
  useClaude(program);
  await ccperch(['install']);
  return startClaude(SCRIPTS, { env: MADE_UP_LOGIN });
}

test('the mod passes `claude plugin validate`', async () => {
  useClaude();
  await ccperch(['install']);
  const { code, stdout } = await run('claude', ['plugin', 'validate', inHome('.claude/skills/ccperch')]);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/Validation passed\s*$/)]);
  expect(stdout).toContain('session.measure');
  expect(stdout).not.toContain('✘');
});

test.each(claudeReleases('2.1.311'))(
  '%s reports its limits and cost, and a reply without limits erases nothing',
  async (_, program) => {
    const claude = await loggedIn(program);
    await claude.say('Go @@metered');
    await eventually(() =>
      expect(reports()).toMatchObject([
        {
          configDir: inHome('.claude'),
          limits: { windows: WINDOWS },
          context: { used: 24_000 },
          contextWindow: expect.any(Number),
        },
      ]),
    );
    const [{ limits, costUsd }] = reports();
    expect(costUsd).toBeGreaterThan(0);

    await claude.say('Again @@plain');
    await eventually(() => expect(reports()[0].costUsd).toBeGreaterThan(costUsd));
    expect(reports()[0].limits).toEqual(limits);

    const monitor = await watch();
    await eventually(() =>
      expect(limitsIn(monitor)).toEqual(
        WINDOWS.map((window) => ({ account: '~/.claude', agent: 'claude', ...window })),
      ),
    );
    expect(monitor.sessions()[0].costUsd).toBeGreaterThan(costUsd);
    expect((await ccperch(['status'])).stdout).toMatch(/42%[^]*61%/);
  },
);

test('a turn that a limit ends says when it continues, and once that is cancelled, when the limit resets', async () => {
  const claude = await loggedIn();
  const monitor = await watch();
  const detailBecomes = (text) =>
    eventually(() =>
      expect(monitor.sessions()).toMatchObject([{ status: 'error', detail: expect.stringMatching(text) }]),
    );
  await claude.say('Go @@over');
  await detailBecomes(/^Continues at \d/);
  await claude.shows(/esc to cancel/);
  claude.press('Escape');
  await detailBecomes(/^5-hour limit resets \d/);
  await eventually(() =>
    expect(limitsIn(monitor)).toMatchObject([{ kind: 'five_hour', percentUsed: 100, resetsAt: soon }]),
  );
});

test("the terminal's focus is reported, and carries over to the session after /clear", async () => {
  const claude = await loggedIn();
  const [{ id }] = await eventually(() => reports()[0] !== undefined && reports());
  expect((await ccperch(['doctor'])).stdout).toContain('The mod is reporting');

  // What a terminal sends as its window loses and gains the keyboard.
  claude.tmux('send-keys', '-l', '\x1b[O');
  await eventually(() =>
    expect(reports()).toMatchObject([{ focus: { isFocused: false, hasBlurred: true } }]),
  );
  claude.tmux('send-keys', '-l', '\x1b[I');
  await eventually(() => expect(reports()).toMatchObject([{ focus: { isFocused: true, hasBlurred: true } }]));
  const [{ focus }] = reports();

  await claude.say('/clear');
  await claude.say('Go @@plain');
  await eventually(() =>
    expect(reports().filter((report) => report.id !== id)).toMatchObject([
      { focus, cacheExpiresAt: expect.any(Number) },
    ]),
  );
});

test('a session that is older than the install says to type /reload-plugins, and so does doctor', async () => {
  useClaude();
  const claude = await startClaude(SCRIPTS, { env: MADE_UP_LOGIN });
  await claude.say('Go @@plain');
  await claude.shows(/Unmetered/);
  await ccperch(['install', '--replies']);
  const advice = async () => [(await ccperch(['show', 'shop'])).stderr, (await ccperch(['doctor'])).stdout];
  const toReload = expect.stringContaining('/reload-plugins');
  await eventually(async () => expect(await advice()).toEqual([toReload, toReload]));

  await claude.say('/reload-plugins');
  const isWell = expect.not.stringContaining('/reload-plugins');
  await eventually(async () => expect(await advice()).toEqual([isWell, isWell]));
});

test('on a machine with the synced mod but no ccperch, it writes and shows nothing', async () => {
  useClaude();
  await ccperch(['install']);
  remove(OURS);
  const claude = await startClaude(SCRIPTS, { env: MADE_UP_LOGIN });
  await claude.say('Go @@metered');
  await claude.shows(/Metered/);
  await claude.shows(/for shortcuts/);
  expect(claude.screen()).not.toMatch(/hook|plugin|\bmods?\b/i);
  await claude.exit();
  expect(exists(OURS)).toBe(false);
});
