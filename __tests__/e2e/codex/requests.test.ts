// The real Codex: no open dialog is shown as working, and an answered one doesn't keep waiting.
import path from 'node:path';
import { write } from '../../support/files';
import { ON_A_MAC } from '../../support/mac/programs';
import { ccperch } from '../../support/processes';
import { sleep } from '../../support/waiting';
import { DIALOG, followCodex, PROJECT, useCodex } from '../rig/codex';
import { needingApproval, toolCall } from '../rig/codex-model';

const together = (...scripts) =>
  `await Promise.all([${scripts.map((js) => `(async () => { ${js} })()`).join()}]);`;
const TYPING = `const { session_id } = await tools.exec_command({ cmd: 'cat', tty: true, sandbox_permissions: 'require_escalated', justification: 'May I?', yield_time_ms: 500 });
text(await tools.write_stdin({ session_id, chars: 'make all\\n', yield_time_ms: 30000 }));`;
const SCRIPTS = {
  push: [{ js: needingApproval('git push') }],
  serve: [{ js: needingApproval('node -e "setInterval(() => {}, 1000)"', { yield_time_ms: 500 }) }],
  build: [{ js: together(needingApproval('./build.sh'), needingApproval('./build.sh --release')) }],
  type: [{ js: TYPING }],
  form: [{ js: toolCall('mcp__shop__deploy', {}) }],
  wonder: [{ tools: [['request_user_input_async', { questions: [{ title: 'Which colour?' }] }]] }],
};

jest.setTimeout(180_000);

test("on a Mac, neither another session's server nor a like command hides a dialog", async () => {
  const { openTerminal } = await useCodex(SCRIPTS);
  write(`${PROJECT}/build.sh`, '#!/bin/sh\nsleep 99\n', 0o755);
  await ccperch(['install', '--codex']);
  const { rowOf, becomes } = await followCodex(ON_A_MAC);
  const [first, second] = [await openTerminal().start(), await openTerminal().start()];
  await first.say('Go @@push');
  await becomes(first, { status: 'permission', detail: 'git push' });
  await second.say('Go @@serve');
  await second.shows(DIALOG);
  second.press('y');
  await becomes(second, { status: 'idle', unread: true });
  expect(rowOf(first)).toMatchObject({ status: 'permission', detail: 'git push' });

  // The disguise hides the environment of `sh` and `sleep`, so only Codex's log tells of these answers.
  await second.say('Go @@build');
  await becomes(second, { requests: [{}, {}] });
  await second.shows(DIALOG);
  const isReleaseFirst = second.screen().includes('$ ./build.sh --release');
  second.press('y');
  await becomes(second, { requests: [{ summary: isReleaseFirst ? './build.sh' : './build.sh --release' }] });
  second.press('y');
  await becomes(second, { status: 'tool' });
  expect(rowOf(first)).toMatchObject({ status: 'permission', detail: 'git push' });
});

test('a form, a question in mid-turn, and text for a running command', async () => {
  const server = path.resolve('__tests__/e2e/rig/codex-mcp-server.cjs');
  const config = `[mcp_servers.shop]\ncommand = "${process.execPath}"\nargs = ["${server}"]`;
  const { openTerminal } = await useCodex(SCRIPTS, { config });
  await ccperch(['install', '--codex']);
  const { rowOf, becomes, alerts } = await followCodex();
  const terminal = await openTerminal().start();

  await terminal.say('Go @@form');
  await terminal.shows(/Which region/);
  await becomes(terminal, { status: 'permission', requests: [{ kind: 'other' }] });
  await terminal.say('Europe');
  await becomes(terminal, { status: 'idle', label: 'Done' });
  expect(alerts().map(({ kind }) => kind)).toEqual(['permission', 'done']);

  await terminal.say('Go @@wonder');
  await becomes(terminal, { status: 'idle', label: 'Asks you', detail: 'Which colour?' });
  expect((await ccperch(['show', rowOf(terminal).id])).stdout).toContain('Which colour?');

  await terminal.say('Go @@type');
  await terminal.shows(DIALOG);
  terminal.press('y');
  await terminal.shows(/Input: "make all/);
  await becomes(terminal, { requests: [{ summary: 'Type into a running command: make all' }] });
  expect(await ccperch(['status'])).toMatchObject({ stderr: '' });
  await sleep(500);
  terminal.press('y');
  await becomes(terminal, { status: 'tool' });
});
