import { Simulation } from '../support/simulation';
import { bash } from '../support/tools';

const working = () => new Simulation().hook('UserPromptSubmit').register('busy').wait();
const LATE_NOTIFICATION = { notification_type: 'permission_prompt' };

test('a prompt alerts once, with the project and the request, and is withdrawn on the answer', () => {
  const simulation = working().ask(bash('make')).register('waiting').wait(6000);
  simulation.hook('Notification', LATE_NOTIFICATION).wait();
  expect(simulation.standing).toMatchObject([
    { kind: 'permission', title: 'shop: Needs permission', body: 'make' },
  ]);
  expect(simulation.register('busy').wait().standing).toEqual([]);
  expect(simulation.alerts()).toHaveLength(1);
});

test.each([
  ['PermissionRequest', (simulation) => simulation.hook('PermissionRequest', bash('make'))],
  ['Notification', (simulation) => simulation.hook('Notification', LATE_NOTIFICATION)],
  ['the registry', (simulation) => simulation.register('waiting', { waitingFor: 'sandbox request' })],
])('%s alone is enough', (_, ask) => {
  expect(ask(new Simulation().hook('UserPromptSubmit').wait()).wait(600).standing).toHaveLength(1);
});

test.each([100, 600, 5000])(
  'a hook that is %i ms behind the registry delays no alert, and adds none',
  (lag) => {
    const simulation = working().register('waiting');
    const shownAt = simulation.now;
    simulation.wait(lag).ask(bash('make')).wait();
    const [alert, ...later] = simulation.messages.filter(({ type }) => type !== 'snapshot');
    expect(alert).toMatchObject({ type: 'alert', at: shownAt + 250 });
    expect(later).toMatchObject(lag > 250 ? [{ type: 'reword', id: alert.id }] : []);
    expect([alert, ...later].at(-1).body).toBe('make');
    expect(simulation.register('busy').wait().standing).toEqual([]);
  },
);

test('when another dialog follows at once, the first alert goes as its call ends', () => {
  const simulation = working().ask(bash('a')).register('waiting').wait(3000).ask(bash('b')).wait();
  expect(simulation.hook('PostToolUse', bash('a')).wait().standing).toMatchObject([{ body: 'b' }]);
});

test('a state that lasts under 250 ms reaches neither the icon nor a banner', () => {
  const simulation = working().ask(bash('make')).register('waiting').wait(240).register('busy').wait();
  simulation.register('idle').wait(40).register('busy').wait();
  expect(new Set(simulation.messages.map(({ state }) => state))).toEqual(new Set(['none', 'thinking']));
});

test('"done" comes once, at the very end of work that a subagent carried on', () => {
  const simulation = new Simulation().hook('UserPromptSubmit').hook('SubagentStart', { agent_id: 'x' });
  simulation.hook('Stop', { background_tasks: [{ id: 'x', type: 'subagent' }] }).wait(5000);
  simulation.hook('SubagentStop', { agent_id: 'x' }).wait(800).hook('UserPromptSubmit').wait(1000);
  expect(simulation.alerts()).toEqual([]);
  simulation.hook('Stop', { background_tasks: [], last_assistant_message: 'Finished.' }).wait(60_000);
  expect(simulation.alerts()).toMatchObject([{ kind: 'done', body: 'Finished.' }]);
});

test('an interrupt is not "done"', () => {
  expect(working().register('idle').wait().alerts()).toEqual([]);
});

test('a launch shows what waits, and announces none of it', () => {
  const simulation = working().ask(bash('make')).register('waiting').wait().relaunch();
  expect(simulation.snapshot.state).toBe('permission');
  expect(simulation.wait(5000).alerts()).toEqual([]);
});

test('a wake after eight hours is one refresh with no banner, and the next prompt alerts again', () => {
  const simulation = working();
  const before = simulation.messages.length;
  simulation.jump(8 * 3600_000, () => {
    for (const pid of [1, 2, 3]) simulation.hook('PermissionRequest', { session_id: `s${pid}` }, { pid });
  });
  expect(simulation.wait().messages.slice(before)).toMatchObject([{ counts: { permission: 3 } }]);
  expect(simulation.ask(bash('make')).register('waiting').wait().alerts()).toHaveLength(1);
});

test('claude -p is listed, but neither counts nor alerts', () => {
  const simulation = new Simulation().ask(bash('make'), { entrypoint: 'sdk-cli' }).wait(10_000);
  expect(simulation.snapshot).toMatchObject({
    state: 'none',
    counts: { permission: 0 },
    sessions: [{ attended: false }],
  });
  expect(simulation.alerts()).toEqual([]);
});

test.each(['sdk-ts', 'sdk-py'])(
  '%s is attended from the first request that stays open for 2 s',
  (entrypoint) => {
    const simulation = new Simulation().ask(bash('a'), { entrypoint }).wait(1500);
    simulation.hook('PostToolUse', bash('a'), { entrypoint }).wait(3000);
    expect([simulation.session.attended, simulation.alerts()]).toEqual([false, []]);

    expect(simulation.ask(bash('b'), { entrypoint }).wait(2400).standing).toMatchObject([{ body: 'b' }]);
    expect(simulation.hook('Stop', {}, { entrypoint }).wait().session.attended).toBe(true);
  },
);
