// What the real Claude Code has after `ccperch resume`, and after /clear.
import { inHome } from '../../support/files';
import { ccperch, sessionsNow, snapshotNow, watch } from '../../support/processes';
import { eventually } from '../../support/waiting';
import { PROJECT, startClaude, useClaude } from '../rig/claude';

test('a session keeps its mute through /clear, and its limits through resume', async () => {
  useClaude();
  await ccperch(['install']);
  // The first window only keeps tmux and the model running.
  const claude = await startClaude({ first: [{ text: 'One.' }], again: [{ text: 'Two.' }] });
  const inNewWindow = (...command) =>
    Number(claude.tmux('new-window', '-c', inHome(PROJECT), '-P', '-F', '#{pane_pid}', ...command));
  const rowOf = async (pid) => (await sessionsNow()).find((row) => row.pid === pid);
  const toolsIn = (script) =>
    claude.model.requests.findLast(({ name }) => name === script).body.tools.map(({ name }) => name);

  const limits = ['--disallowedTools', 'Bash', 'Read(./my secrets/*)', '--permission-mode', 'plan'];
  const pid = inNewWindow('claude', '--allowedTools', 'Edit', ...limits);
  await claude.shows(/plan mode on/);
  const { id } = await eventually(async () => (await rowOf(pid)) ?? false);
  await ccperch(['mute', id]);
  await claude.say('/clear');
  await eventually(async () =>
    expect(await rowOf(pid)).toMatchObject({ id: expect.not.stringMatching(id), muted: true }),
  );
  await claude.say('Go @@first');
  await claude.shows(/One\./);
  expect(toolsIn('first')).not.toContain('Bash');

  process.kill(pid, 'SIGHUP');
  await eventually(async () => (await snapshotNow()).ended.length === 1);
  const monitor = await watch();
  await monitor.agrees();
  inNewWindow('ccperch', 'resume');
  await claude.shows(/One\.[^]*plan mode on/);
  await claude.say('Go @@again');
  await claude.shows(/Two\./);
  expect(toolsIn('again')).toEqual(toolsIn('first'));
  expect((await sessionsNow()).filter(({ muted }) => muted)).toHaveLength(1);
});
