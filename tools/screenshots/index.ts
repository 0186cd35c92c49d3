// Draws the real app into screenshots/. An argument picks the scenes whose names match it.
import fs from 'node:fs';
import { launchApp, settleIn } from '../../__tests__/e2e/rig/app';
import { DIALOG, startClaude, useClaude } from '../../__tests__/e2e/rig/claude';
import { photograph, press, xdotool } from '../../__tests__/e2e/rig/desktop';
import { command, uses } from '../../__tests__/e2e/rig/mock-model';
import { asks, stage, standInGh, TYPICAL } from '../../__tests__/e2e/rig/scenes';
import { attach } from '../../__tests__/e2e/rig/terminal';
import { outputOf } from '../../__tests__/support/processes';
import { bash, tool } from '../../__tests__/support/tools';
import { sleep } from '../../__tests__/support/waiting';
import { inOwnHome } from '../own-home';

const FAILED = {
  id: 'e1',
  project: 'billing',
  title: 'Migrate the invoices',
  events: [['StopFailure', { error: 'rate_limit', last_assistant_message: 'Try again in a minute.' }]],
};

const LONG_NAMES = [
  {
    id: 'a1',
    project: 'a-monorepo-with-a-very-long-name',
    branch: 'feature/replace-the-payment-provider',
    title: 'Replace the payment provider in every service that still calls the old one',
    events: asks(bash('kubectl --context production rollout restart deployment/payments-gateway')),
  },
  {
    id: 'a2',
    project: '在庫管理',
    branch: '修正',
    title: 'ログイン画面のリダイレクトを修正してテストを追加する',
    events: asks(tool('AskUserQuestion', { questions: [{ question: 'どちらの認証方式を使いますか?' }] })),
  },
  {
    id: 'a3',
    project: 'api',
    branch: 'limits',
    events: [['PreToolUse', tool('mcp__issue_tracker_of_the_company__search')]],
  },
  { id: '3fa2b6c1', project: 'twins' },
  { id: 'd90e44f7', project: 'twins' },
  {
    id: 'a6',
    project: 'nightly',
    events: [['UserPromptSubmit']],
    env: { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' },
  },
];

const CROWD = Array.from({ length: 29 }, (_, index) => ({
  ...TYPICAL[index % 5],
  id: `s${index}`,
  project: `service-${index}`,
}));

const SCENES = {
  empty: {},
  'hooks-missing': { hooks: false },
  'hooks-missing-with-sessions': { hooks: false, sessions: TYPICAL.slice(0, 2) },
  typical: { sessions: TYPICAL },
  selected: { sessions: [...TYPICAL, FAILED], keys: ['Down'] },
  crowded: { sessions: [FAILED, ...CROWD] },
  'long-names': { sessions: LONG_NAMES },
  preferences: { keys: ['ctrl+comma'] },
  pinned: { sessions: TYPICAL.slice(0, 3), preferences: { pinned: true } },
};

async function draw(name, { sessions = [], keys = [], ...setting }) {
  standInGh();
  await settleIn(setting);
  for (const session of sessions) await stage(session);
  const { page, open, isOpen } = await launchApp(['--force-device-scale-factor=2']);
  if (!(await isOpen())) await open();
  for (const key of keys) press(key);
  await sleep(1000);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: `screenshots/${name}-${colorScheme}.png` });
  }
}

/** The whole desktop, with the real Claude Code at a dialog. */
async function drawDesktop() {
  useClaude();
  await settleIn();
  const app = await launchApp();
  const claude = await startClaude({ deploy: [uses(command('npm run deploy'))] });
  await attach(claude.tmux, '0', '92x26+510+170');
  await claude.say('Please ship the checkout page @@deploy');
  await claude.shows(DIALOG);
  await app.open();
  // Away from the icon, whose tooltip would cover the row.
  xdotool('mousemove', 1000, 150);
  await sleep(1500);
  photograph('screenshots/desktop.png', '800x640+480+0');
}

/** Each icon at 1x and 2x on both bars, with the templates tinted as macOS tints them. */
function drawIcons() {
  const files = fs.readdirSync('assets/tray').sort();
  const bar = (background, ink) => [
    '(',
    ...files.flatMap((file) => [
      ...[
        '(',
        `assets/tray/${file}`,
        ...(file.includes('Template') ? ['-fill', ink, '-colorize', '100'] : []),
      ],
      ...['-background', background, '-gravity', 'center', '-extent', '48x48', ')'],
    ]),
    ...['+append', ')'],
  ];
  outputOf('convert', [
    ...bar('#ececee', 'black'),
    ...bar('#2a2a2e', 'white'),
    '-append',
    'screenshots/icons.png',
  ]);
}

async function main(pattern = '') {
  fs.mkdirSync('screenshots', { recursive: true });
  drawIcons();
  for (const [name, scene] of Object.entries(SCENES)) {
    if (name.match(pattern)) await inOwnHome(() => draw(name, scene));
  }
  if ('desktop'.match(pattern)) await inOwnHome(drawDesktop);
  console.log(`Drew ${fs.readdirSync('screenshots').length} pictures in screenshots/.`);
}

void main(process.argv[2]);
