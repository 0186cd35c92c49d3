// Keeps what the built ccperch writes and prints, as the fixtures of a release. The argument names their file.
import fs from 'node:fs';
import { appendLines, inHome, OURS, read, SETTINGS, write } from '../../__tests__/support/files';
import { ccperch, fakeSession, hook, watch } from '../../__tests__/support/processes';
import { asRequest, bash, tool } from '../../__tests__/support/tools';
import { eventually } from '../../__tests__/support/waiting';
import { recordFacts } from '../../src/agents/claude/store/state-file';
import { updatePreferences } from '../../src/settings/preferences-file';
import { storeRemote } from '../../src/remote/client/remotes-file';
import { limitsAt } from '../../__tests__/e2e/rig/scenes';
import { inOwnHome } from '../own-home';

const THEIR_SETTINGS = '{\n\t"model": "opus",\n\t"hooks": {\n\t\t"Stop": [ ]\n\t}\n}\n';
const MODEL = { model: 'claude-opus-4-5', context_window: { context_window_size: 200_000 } };

const HISTORIES = {
  waiting: [
    ['UserPromptSubmit'],
    ['PreToolUse', bash('make')],
    ['PermissionRequest', asRequest(bash('make'))],
  ],
  notified: [['Notification', { notification_type: 'elicitation_dialog', message: 'Which board?' }]],
  failed: [['UserPromptSubmit'], ['StopFailure', { error: 'overloaded', last_assistant_message: 'Later.' }]],
  editing: [
    ['UserPromptSubmit'],
    ['SubagentStart', { agent_id: 'a1', agent_type: 'Explore' }],
    ['PreToolUse', bash('ls')],
    ['PostToolUse', bash('ls')],
    ['PreToolUse', tool('Edit', { file_path: 'src/a.ts' })],
  ],
  unread: [['UserPromptSubmit'], ['Stop', { last_assistant_message: 'Shipped.', background_tasks: [] }]],
  read: [['UserPromptSubmit'], ['Stop']],
  ended: [['SessionEnd']],
};

async function playSessions() {
  const pids = [];
  for (const [id, events] of Object.entries(HISTORIES)) {
    const session = fakeSession(id, { cwd: `/code/${id}`, env: { TERM_PROGRAM: 'Apple_Terminal' } });
    appendLines(
      session.transcript,
      { type: 'ai-title', aiTitle: `The ${id} one` },
      { type: 'assistant', gitBranch: 'main', message: { usage: { input_tokens: 84_000 } } },
    );
    for (const [name, fields] of [['SessionStart'], ...events])
      await session.hook(name, { ...MODEL, ...fields });
    pids.push(session.pid);
  }
  await recordFacts('read', [{ kind: 'visit', at: Date.now() }]);
  await hook('UserPromptSubmit', { session_id: 'scripted' }, { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' });
  return pids;
}

async function alertAndWithdrawal() {
  const monitor = await watch();
  const lines = () => monitor.messages.filter(({ type }) => type !== 'snapshot');
  await hook('PermissionRequest', bash('make'));
  await eventually(() => lines().length === 1);
  await hook('SessionEnd');
  await eventually(() => lines().length === 2);
  return lines();
}

async function cutOffSession() {
  const session = fakeSession('cut-off', { cwd: '/code/cut-off' });
  await session.hook('UserPromptSubmit');
  await session.kill();
  return session.pid;
}

/** Kept apart from the other files, where it would make every command wait for a host. */
async function remotesFile() {
  await storeRemote({ name: 'me@box', answers: true, agent: '/tmp/agent.sock' }, 'remotes');
  return read(`${OURS}/remotes.json`);
}

async function keep(name) {
  write(SETTINGS, THEIR_SETTINGS);
  await ccperch(['install', '--answers']);
  await updatePreferences(() => ({ sound: false, pinned: true, panelPosition: { x: 20, y: 40 } }));
  const pids = await playSessions();
  const deadPid = await cutOffSession();
  await ccperch(['mute', 'notified']);
  await ccperch(['mute', '/code/elsewhere']);
  write(`${OURS}/reports/unread.json`, {
    version: 1,
    id: 'unread',
    configDir: inHome('.claude'),
    costUsd: 0.84,
    cacheExpiresAt: Date.now() + 3_600_000,
    ...limitsAt(42, 18),
  });
  const snapshot = JSON.parse((await ccperch(['status', '--json'])).stdout);

  // Programs are left out: an upgrade replaces them.
  const files = fs
    .readdirSync(inHome('.claude'), { recursive: true })
    .map((name) => `.claude/${name}`)
    .filter((file) => /\.jsonl?$/.test(file) && !file.startsWith(`${OURS}/backups`));
  const release = {
    keptAt: Date.now(),
    pids,
    deadPid,
    originalSettings: THEIR_SETTINGS,
    files: Object.fromEntries(files.sort().map((file) => [file, read(file)])),
    snapshot,
    alerts: await alertAndWithdrawal(),
    remotesFile: await remotesFile(),
  };
  const text = JSON.stringify(release, null, 2)
    .replaceAll(process.env.HOME, '/Users/dev')
    .replace(/(?<=linux:)[\da-f]{32}/g, '0'.repeat(32));
  fs.mkdirSync('__tests__/fixtures/releases', { recursive: true });
  fs.writeFileSync(`__tests__/fixtures/releases/${name}.json`, `${text}\n`);
}

void inOwnHome(() => keep(process.argv[2]));
