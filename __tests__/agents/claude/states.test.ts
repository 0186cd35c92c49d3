import { Simulation } from '../../support/simulation';
import { bash, tool } from '../../support/tools';
import { user } from '../../support/transcript';

const working = () => new Simulation().hook('UserPromptSubmit').register('busy').wait();
const byHooksAlone = () => new Simulation().hook('UserPromptSubmit').wait();
const byAgent = (agent_id, call) => ({ ...call, agent_id });
const running = (...ids) => ({ background_tasks: ids.map((id) => ({ id, type: 'subagent' })) });

describe('not stuck working', () => {
  test('Esc, which fires no hook, ends the turn', () => {
    const simulation = working().hook('PreToolUse', bash('make')).wait().register('idle');
    expect(simulation.wait().session).toMatchObject({ status: 'idle', unread: false });
  });

  test('/compact and !ls work and end with no hook at all', () => {
    const simulation = working().hook('Stop').register('idle').wait();
    expect(simulation.register('busy').wait().session.status).toBe('thinking');
    expect(simulation.register('idle').wait().session.status).toBe('idle');
  });

  test.each([
    ['a background dev server', 'shell', {}],
    ['a menu that the user opened', 'waiting', { waitingFor: 'dialog open' }],
    ['a turn sent to the background', 'busy', { parkedJobId: 'job' }],
  ])('%s is idle', (_, status, fields) => {
    const simulation = working().register(status, fields).wait();
    expect([simulation.session.status, simulation.alerts()]).toEqual(['idle', []]);
  });

  test('a background shell alone keeps nothing working', () => {
    const simulation = byHooksAlone().hook('Stop', { background_tasks: [{ id: 'b', type: 'shell' }] });
    expect(simulation.wait().session.status).toBe('idle');
  });

  test('the next Stop settles a subagent that was killed', () => {
    const simulation = byHooksAlone()
      .hook('SubagentStart', { agent_id: 'x' })
      .hook('Stop', running('x'))
      .wait();
    expect(simulation.session).toMatchObject({ status: 'thinking', agents: [{ id: 'x' }] });
    simulation.hook('UserPromptSubmit').hook('Stop', running()).wait();
    expect(simulation.session).toMatchObject({ status: 'idle', agents: [] });
  });

  test('a registry status in unknown words leaves the decision to the hooks', () => {
    expect(working().ask(bash('make')).register('pondering').wait().session.status).toBe('permission');
  });
});

describe('waiting', () => {
  test('an approval shows at once, however long the command then runs', () => {
    const simulation = working().ask(bash('make')).register('waiting').wait(8000).register('busy').wait();
    expect([simulation.session.label, simulation.standing]).toEqual(['Running command', []]);
    expect(simulation.wait(600_000).session.label).toBe('Running command');
  });

  test("Esc ends a foreground subagent, and leaves a background one's request standing", () => {
    const fileOf = (id) => `/config/projects/-code-shop/one/subagents/agent-${id}.jsonl`;
    const [task, interrupt] = [user('Help'), user('[Request interrupted by user]')];
    const simulation = working();
    for (const id of ['behind', 'front'])
      simulation.hook('SubagentStart', { agent_id: id }).transcribe(task, fileOf(id));
    simulation
      .ask(byAgent('behind', bash('make')))
      .register('waiting')
      .wait();
    simulation.transcribe(interrupt, fileOf('front')).transcribe(interrupt).wait();
    expect(simulation.session).toMatchObject({ detail: 'make', agents: [{ id: 'behind' }] });
    expect(simulation.standing).toMatchObject([{ body: 'make' }]);
  });

  test("one call's end does not clear another's prompt", () => {
    const read = tool('Read', { file_path: 'a' });
    const simulation = byHooksAlone().hook('PreToolUse', read).ask(bash('make')).hook('PostToolUse', read);
    expect(simulation.wait().session).toMatchObject({ status: 'permission', detail: 'make' });
  });

  test('two subagents that ask the same keep it waiting until both are answered', () => {
    const [first, second] = [byAgent('x', bash('make', 'first')), byAgent('y', bash('make', 'second'))];
    const simulation = byHooksAlone()
      .ask(first)
      .ask(second)
      .hook('PreToolUse', byAgent('z', bash('ls')))
      .wait();
    expect(simulation.standing).toHaveLength(2);
    expect(simulation.hook('PostToolUse', first).wait().session.status).toBe('permission');
    expect(simulation.standing).toHaveLength(1);
    expect(simulation.hook('PostToolUse', second).wait().session).toMatchObject({
      status: 'tool',
      detail: 'ls',
    });
  });

  test('a declined call is answered, and the same command asked again is a new prompt', () => {
    const simulation = byHooksAlone().ask(bash('make', 'first')).wait();
    simulation.transcribe({ type: 'declined-call', call: { id: 'first' }, timestamp: undefined }).wait();
    expect(simulation.session.status).toBe('thinking');
    expect(simulation.ask(bash('make', 'second')).wait().alerts()).toHaveLength(2);
  });
});

test('an error stays through idle_prompt, until the next prompt', () => {
  const simulation = working().hook('StopFailure', { error: 'rate_limit' }).register('idle').wait(60_000);
  simulation.hook('Notification', { notification_type: 'idle_prompt' }).wait();
  expect(simulation.session).toMatchObject({ status: 'error', label: 'Rate limit' });
  expect(simulation.hook('UserPromptSubmit').register('busy').wait().session.status).toBe('thinking');
  expect([simulation.alerts('error').length, simulation.standing]).toEqual([1, []]);
});

describe('rows', () => {
  test('/clear keeps one row all the way', () => {
    const simulation = working().hook('SessionEnd').wait(40).hook('SessionStart', { session_id: 'two' });
    simulation.wait(40).register('idle', { sessionId: 'two' }).wait();
    expect(simulation.session.id).toBe('two');
    expect(simulation.messages.slice(1).map(({ sessions }) => sessions.length)).not.toContain(0);
  });

  test('a quiet live session stays for days', () => {
    expect(
      byHooksAlone()
        .hook('Stop')
        .wait(3 * 86_400_000)
        .register(undefined)
        .wait().session.status,
    ).toBe('idle');
  });

  test('a session whose registry file is deleted follows its hooks', () => {
    const simulation = working().unregister().wait();
    expect(simulation.session.status).toBe('thinking');
    expect(simulation.ask(bash('make')).wait().session.status).toBe('permission');
  });

  test('the longest wait leads, and unread comes before idle', () => {
    const simulation = new Simulation();
    const events = {
      late: 'PermissionRequest',
      done: 'Stop',
      idle: 'SessionStart',
      busy: 'UserPromptSubmit',
      failed: 'StopFailure',
    };
    Object.entries({ early: 'PermissionRequest', ...events }).forEach(([session_id, event], index) =>
      simulation.hook(event, { session_id }, { pid: index + 1 }),
    );
    expect(simulation.wait().snapshot).toMatchObject({
      state: 'permission',
      counts: { permission: 2, error: 1, thinking: 1, idle: 2 },
      sessions: ['early', 'late', 'failed', 'busy', 'done', 'idle'].map((id) => ({ id })),
    });
  });
});

describe('details', () => {
  test('/rename beats a later generated title', () => {
    const simulation = working().transcribe({ type: 'custom-title', customTitle: 'Mine' });
    expect(simulation.transcribe({ type: 'ai-title', aiTitle: 'Generated' }).session.title).toBe('Mine');
  });

  test('a worktree belongs to its repository', () => {
    const simulation = new Simulation().register('idle', { cwd: '/code/shop/.claude/worktrees/fix' }).wait();
    expect(simulation.session).toMatchObject({ project: 'shop', worktree: 'fix' });
  });

  test('the gauge uses the real window, or is left out', () => {
    const usage = { input_tokens: 1000, cache_read_input_tokens: 300_000, cache_creation_input_tokens: 50 };
    const simulation = working().transcribe({ type: 'assistant', message: { usage } });
    expect(simulation.session.context).toBeNull();
    simulation.hook('Stop', { model: 'm', context_window: { context_window_size: 1_000_000 } }).wait();
    expect(simulation.session.context).toEqual({ used: 301_050, size: 1_000_000 });
  });
});
