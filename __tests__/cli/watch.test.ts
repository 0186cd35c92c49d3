// What `status` and a piped `watch` print. The live view runs in a real terminal, in the desktop suite.
import { PassThrough } from 'node:stream';
import { pacedBy } from '../../src/cli/view/stream';
import { inHome, OURS, write } from '../support/files';
import { ccperch, CLI, fakeSession, hook, run, sessionsNow, start } from '../support/processes';
import { bash } from '../support/tools';
import { eventually } from '../support/waiting';

/** The lines of `status` on a terminal that is this wide. */
async function statusWithin(columns) {
  const asTerminal = write(
    `tty-${columns}.cjs`,
    `Object.assign(process.stdout, { isTTY: true, columns: ${columns} })`,
  );
  const { stdout } = await run('node', ['--require', asTerminal, CLI, 'status'], { env: { NO_COLOR: '1' } });
  return stdout.trimEnd().split('\n');
}

const LONG_PROJECT = '/code/the-storefront-and-its-checkout';

test('what a session asks is the last thing to be cut, and then keeps its end', async () => {
  const command = 'npm run migrate -- --env production && rm -rf ./data';
  await hook('PermissionRequest', { ...bash(command), session_id: '6b67cde3-0001', cwd: LONG_PROJECT });
  const [[, wide], [, usual], [, narrow]] = await Promise.all([140, 80, 50].map(statusWithin));
  expect(wide).toMatch(/the-storefront-and.*6b67cde3 .*Waiting for permission {2}npm run .*data$/);
  expect(usual).toMatch(new RegExp(`^▲ the-store.* ${command}$`));
  expect(narrow).toMatch(/^▲ the-store.* npm run .*….*rm -rf \.\/data$/);
  expect([usual.length <= 80, narrow.length <= 50]).toEqual([true, true]);
});

test('the table follows the list: a question, then a result, then what works', async () => {
  await Promise.all([
    hook('UserPromptSubmit', { session_id: 'busy' }),
    hook('Stop', { session_id: 'done', last_assistant_message: 'Done.\n\nHowever, 3 tests fail.' }),
    hook('Stop', { session_id: 'asks', last_assistant_message: 'Push it?' }),
  ]);
  expect((await ccperch(['status'])).stdout.split('\n')).toEqual([
    '1 question, 1 done, 1 working',
    expect.stringMatching(/^\? shop .*Push it\?$/),
    expect.stringMatching(/^✓ shop .*Done\. However, 3 tests fail\.$/),
    expect.stringMatching(/^● shop /),
    '',
  ]);
});

test('status says how many more requests there are, and how to read each', async () => {
  const session = fakeSession('one');
  for (const [agent, command] of [
    ['a', 'touch built'],
    ['b', 'make'],
  ])
    await session.hook('PermissionRequest', { ...bash(command), agent_id: agent });
  const [{ requests }] = await sessionsNow();
  expect((await ccperch(['status'])).stdout.split('\n').slice(1)).toEqual([
    expect.stringMatching(/\(1 more.*\) {2}touch built$/),
    `    ccperch show ${requests[0].id}  touch built`,
    `    ccperch show ${requests[1].id}  make`,
    '',
  ]);
});

test('status marks muted and background sessions, and ends with the limits', async () => {
  const rules = [{ kind: 'mute-folder', host: null, folder: '/code/docs' }];
  write(`${OURS}/preferences.json`, { version: 1, rules });
  fakeSession('docs', { cwd: '/code/docs' }).register('idle');
  fakeSession('job').register('busy', { kind: 'bg', jobId: 'a1' });
  const windows = [
    { kind: 'five_hour', percentUsed: 42, resetsAt: Date.now() + 3_600_000 },
    { kind: 'seven_day', percentUsed: 90.4, resetsAt: Date.now() + 200_000_000 },
  ];
  write(`${OURS}/reports/job.json`, {
    version: 1,
    id: 'job',
    configDir: inHome('.claude'),
    limits: { at: Date.now(), windows },
  });
  expect((await ccperch(['status'])).stdout.split('\n')).toEqual([
    '1 working',
    expect.stringMatching(/^● shop .*\(background\)$/),
    expect.stringMatching(/^○ docs .*\(muted\)$/),
    expect.stringMatching(/^Claude Code: 5-hour 42%, resets \d.* · Weekly 90%, resets \w{3} \d/),
    '',
  ]);
});

test('piped, watch prints a plain table for each change', async () => {
  let output = '';
  start('ccperch', ['watch']).stdout.on('data', (text) => (output += text));
  await eventually(() => output.startsWith('No sessions\n'));
  await hook('PermissionRequest', bash('make'));
  await eventually(() =>
    expect(output).toMatch(/\n1 waiting\n▲ shop {2}one +\ds {2}Waiting for permission {2}make\n$/),
  );
  expect(output.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});

test('watch --json | head -1 ends by itself, with no complaint', async () => {
  const { code, stdout, stderr } = await run('sh', ['-c', 'node "$0" watch --json | head -1', CLI]);
  expect([code, JSON.parse(stdout).type, stderr]).toEqual([0, 'snapshot', '']);
});

test('for a reader that has stalled only the latest snapshot waits, and no alert is lost', async () => {
  const pipe = new PassThrough({ objectMode: true, highWaterMark: 0 });
  const send = pacedBy(pipe, (message) => pipe.write(message));
  for (const number of [1, 2, 3]) for (const type of ['snapshot', 'alert']) send({ type, number });

  const heard = [];
  pipe.on('data', ({ type, number }) => heard.push(`${type} ${number}`));
  await eventually(() =>
    expect(heard).toEqual(['snapshot 1', 'snapshot 3', 'alert 1', 'alert 2', 'alert 3']),
  );
});
