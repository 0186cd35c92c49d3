// What a row says, as opposed to which state it is in.
import { oneLine } from '../../../src/model/text';
import { clockTime } from '../../../src/model/wording';
import { Simulation } from '../../support/simulation';
import { bash, tool } from '../../support/tools';

const working = () => new Simulation().hook('UserPromptSubmit').register('busy').wait();
const finished = (fields, status = 'idle') => working().hook('Stop', fields).register(status).wait();
const byAgent = (agent_id, call) => ({ ...call, agent_id });
const summaries = ({ requests }) => requests.map(({ summary }) => summary);
const uses = (id, name, input, more = {}) => ({
  type: 'assistant',
  message: { id: `message-${id}`, content: [{ type: 'tool_use', id, name, input }] },
  ...more,
});

describe('requests', () => {
  const twoSubagents = () =>
    working()
      .ask(byAgent('x', bash('touch built')))
      .register('waiting')
      .ask(byAgent('y', bash('rm -rf data')))
      .wait();

  test('of two subagents, the older is on screen', () => {
    const { session } = twoSubagents();
    expect([session.detail, summaries(session)]).toEqual(['touch built', ['touch built', 'rm -rf data']]);
  });

  test("once the older's shell runs, the newer is on screen", () => {
    const simulation = twoSubagents()
      .runShells([[7, "bash -c eval 'touch built too' < /dev/null"]])
      .wait();
    expect(simulation.session.detail).toBe('touch built');
    simulation
      .runShells([[8, "bash -c source x && eval 'touch built' < /dev/null && pwd -P >| /tmp/x"]])
      .wait();
    expect([summaries(simulation.session), simulation.standing.length]).toEqual([['rm -rf data'], 1]);
    expect(simulation.relaunch().wait().session.detail).toBe('rm -rf data');
  });

  test("the main agent's stop leaves the request of a workflow's subagent open", () => {
    const simulation = working()
      .ask(byAgent('x', bash('npm publish')))
      .register('waiting')
      .wait();
    simulation.hook('Stop', { background_tasks: [{ id: 'w', type: 'workflow' }] }).wait();
    expect([simulation.session.detail, simulation.alerts().length]).toEqual(['npm publish', 1]);
  });

  test('a request does not hide the sandbox dialog that it is queued behind', () => {
    const simulation = working().register('waiting', { waitingFor: 'sandbox request' }).wait(3000);
    simulation.ask(byAgent('x', bash('ls'))).wait();
    expect([summaries(simulation.session), simulation.standing.length]).toEqual([
      ['Needs network access', 'ls'],
      2,
    ]);
  });

  test("a dialog that the user's own slow hook held back is still named", () => {
    const simulation = working()
      .ask(byAgent('x', bash('make')))
      .wait(2500)
      .register('waiting')
      .wait();
    expect(simulation.alerts()).toMatchObject([{ body: 'make' }]);
  });

  test('a monitor that starts after the reason for a wait has changed still knows the queued question', () => {
    const question = tool('AskUserQuestion', { questions: [{ question: 'Red?' }] });
    const simulation = working()
      .ask(byAgent('x', bash('make')))
      .register('waiting')
      .ask(question)
      .wait(9000);
    simulation.unregister().register('waiting', { waitingFor: 'input needed' }).relaunch();
    expect(summaries(simulation.session)).toEqual(['Red?']);
  });

  test("of one agent's parallel calls, none is named", () => {
    const [a, b] = ['a', 'b'].map((file) => tool('Read', { file_path: `/etc/${file}` }, file));
    const simulation = working().ask(a).ask(b).register('waiting').wait();
    expect(simulation.session).toMatchObject({ label: '2 requests', detail: null });
    expect(simulation.hook('PostToolUse', a).wait().session.detail).toBe('Read: /etc/b');
  });

  test('of two questions, none is quoted', () => {
    const questions = [
      { question: 'Red?', header: 'Colour' },
      { question: 'Large?', header: 'Size' },
    ];
    expect(
      working().ask(tool('AskUserQuestion', { questions })).register('waiting').wait().session,
    ).toMatchObject({
      detail: '2 questions: Colour, Size',
      requests: [{ kind: 'question' }],
    });
  });

  test('a menu that the user opens after a prompt is not taken for a dialog', () => {
    const simulation = working()
      .register('waiting')
      .wait(6000)
      .hook('Notification', { notification_type: 'permission_prompt' });
    expect(simulation.wait().register('waiting', { waitingFor: 'dialog open' }).wait().session.status).toBe(
      'idle',
    );
  });
});

test('after the clock is set back an hour, an alert still gets its command', () => {
  const simulation = working().jump(-3_600_000).register('waiting').wait();
  simulation.hook('PermissionRequest', bash('make')).wait();
  expect(simulation.messages.at(-1)).toMatchObject({ type: 'reword', body: 'make' });
});

describe('the end of a turn', () => {
  test('a closing question stays one when it is read, until it is answered', () => {
    const simulation = finished({ last_assistant_message: 'All in place.\nFix them or revert?' });
    const asking = { label: 'Asks you', detail: 'Fix them or revert?', asks: true };
    expect(simulation.session).toMatchObject({ ...asking, unread: true });
    expect(simulation.visit().wait().session).toMatchObject({ ...asking, unread: false });
    expect([simulation.snapshot.unread, simulation.standing]).toEqual([0, []]);
    expect(simulation.hook('UserPromptSubmit').register('busy').wait().session.asks).toBe(false);
  });

  test('a failure that has been seen keeps its state and its alert, and the next is unseen again', () => {
    const fail = (simulation) => simulation.hook('StopFailure').register('idle').wait();
    const simulation = fail(working());
    expect(simulation.session.failureSeen).toBe(false);
    expect(simulation.visit().wait().session).toMatchObject({ status: 'error', failureSeen: true });
    expect([simulation.snapshot.state, simulation.standing.length]).toEqual(['error', 1]);
    expect(fail(simulation.hook('UserPromptSubmit').register('busy').wait()).session.failureSeen).toBe(false);
  });

  test.each(['busy', 'idle'])('with a workflow left and the record %s, it is not done', (status) => {
    const simulation = finished({ background_tasks: [{ id: 'w', type: 'workflow' }] }, status).wait(60_000);
    expect([simulation.session.label, simulation.alerts()]).toEqual(['Waiting for a workflow', []]);
  });

  const SCHEDULE = { session_crons: [{ id: 'c' }] };
  const MONITOR = { background_tasks: [{ id: 'm', type: 'monitor' }] };
  const says = (content, fields = {}) => ({ type: 'user', message: { content }, ...fields });
  const REPLY = { type: 'assistant', message: { content: 'Fine.' } };
  const EVENT = '<task-notification>\n<event>compiled</event>';
  const ENDED = '<task-notification>\n<status>completed</status>';

  test.each([
    ['the user', SCHEDULE, says('Go on'), 'Done'],
    ['the user', MONITOR, says('Go on'), 'Done'],
    ["the user's slash command", SCHEDULE, says('<command-name>/review'), 'Done'],
    ['a subagent that finished', SCHEDULE, says(ENDED), 'Done'],
    ['the schedule', SCHEDULE, says('Look again', { isMeta: true }), 'Waiting for its next run'],
    [
      "the schedule's slash command",
      SCHEDULE,
      says('<command-name>/review', { turnOrigin: 'scheduled' }),
      'Waiting for its next run',
    ],
    ['the monitor', MONITOR, says(EVENT), 'Waiting for a monitor'],
  ])('begun by %s, with %j left', (_, left, line, label) => {
    const turn = (simulation, prompt) =>
      simulation
        .hook('UserPromptSubmit', { prompt: prompt.message.content })
        .transcribe(prompt)
        .register('busy')
        .wait()
        .transcribe(REPLY)
        .hook('Stop', left)
        .register('shell')
        .wait(5000);
    const simulation = turn(turn(new Simulation(), says('Watch it')), says(EVENT));
    expect(simulation.alerts('done')).toHaveLength(1);

    turn(simulation, line).transcribe(says('<system-reminder>Renamed', { isMeta: true }));
    const isResult = label === 'Done';
    expect(simulation.wait().session).toMatchObject({ label, unread: isResult });
    expect(simulation.alerts('done')).toHaveLength(isResult ? 2 : 1);
  });

  test('a closing question is announced although a loop will go on', () => {
    expect(finished({ session_crons: [{}], last_assistant_message: 'Revert?' }).alerts()).toMatchObject([
      { body: 'Revert?' },
    ]);
  });

  test('once read it says what it waits for, until the user kills that', () => {
    const simulation = finished({ background_tasks: [{ id: 'm', type: 'monitor' }] }, 'shell').wait(9000);
    expect(simulation.visit().wait().session).toMatchObject({
      label: 'Waiting for a monitor',
      pausedBy: 'task',
    });
    expect(simulation.register('idle').wait().session).toMatchObject({ label: 'Idle', pausedBy: null });
  });

  test('a running shell is mentioned, and the session is done all the same', () => {
    const simulation = finished({ background_tasks: [{ id: 'b', type: 'shell' }] }, 'shell');
    expect([simulation.session.label, simulation.alerts('done').length]).toEqual([
      'Done, 1 shell running',
      1,
    ]);
  });

  test("a teammate's stop is not announced, but its prompt is", () => {
    const simulation = working().transcribe({ type: 'user', teamName: 'crew', agentName: 'builder' });
    simulation.ask(bash('make')).register('waiting').wait().hook('Stop').register('idle').wait();
    expect([simulation.session.unread, simulation.alerts().map(({ kind }) => kind)]).toEqual([
      false,
      ['permission'],
    ]);
  });

  test('a transcript that ends in an API error is an error with no hook at all, until the next prompt', () => {
    const failure = {
      type: 'assistant',
      isApiErrorMessage: true,
      error: 'overloaded',
      message: { content: 'API Error: 529' },
    };
    const simulation = new Simulation().register('idle').transcribe(failure).wait();
    expect(simulation.session).toMatchObject({
      status: 'error',
      label: 'Overloaded',
      detail: 'API Error: 529',
    });
    expect(simulation.transcribe({ type: 'user', message: { content: 'Again' } }).wait().session.status).toBe(
      'idle',
    );
  });

  test('a session stopped by a limit says when it resets', () => {
    const simulation = working();
    const resetsAt = simulation.now + 3600_000;
    const quotaLimits = { resetsAt: Math.floor(resetsAt / 1000), rateLimitType: 'five_hour' };
    simulation
      .transcribe({ type: 'assistant', isApiErrorMessage: true, error: 'rate_limit', quotaLimits })
      .wait(50);
    simulation.hook('StopFailure', { error: 'rate_limit' }).register('idle').wait();
    expect(simulation.session.detail).toBe(
      oneLine(`5-hour limit resets ${clockTime(resetsAt, simulation.now)}`),
    );
    expect(simulation.session.detail).not.toContain('\ufffd');
  });

  test('a session that will continue after a limit says when, in its one alert too, until that is cancelled', () => {
    const simulation = working();
    const resetsAt = simulation.now + 3600_000;
    const quotaLimits = { resetsAt: Math.floor(resetsAt / 1000), rateLimitType: 'five_hour' };
    const notify = (content) =>
      simulation.transcribe({ type: 'system', subtype: 'informational', content }).wait();
    simulation.transcribe({ type: 'assistant', isApiErrorMessage: true, error: 'rate_limit', quotaLimits });
    simulation.wait(50).hook('StopFailure', { error: 'rate_limit' }).register('idle').wait();
    const detail = oneLine(`Continues at ${clockTime(resetsAt, simulation.now)}, when the limit resets`);
    expect(notify('Usage limit reached · set to continue automatically at 8am').session.detail).toBe(detail);
    const onError = simulation.messages.filter(({ kind }) => kind === 'error');
    expect([onError.filter(({ type }) => type === 'alert').length, onError.at(-1).body]).toEqual([1, detail]);
    expect(notify('Automatic continue cancelled · /rate-limit-options to wait again').session.detail).toMatch(
      /^5-hour limit resets/,
    );
  });
});

describe('with no tool events', () => {
  const SUBAGENT = '/config/projects/-code-shop/one/subagents/agent-x.jsonl';

  test('the transcript names the running call, and its result ends it', () => {
    const simulation = working().transcribe(
      uses('a', 'Edit', { file_path: '/code/shop/src/../a.ts' }, { cwd: '/code/shop' }),
    );
    expect(simulation.wait().session).toMatchObject({ status: 'tool', label: 'Editing', detail: 'a.ts' });
    simulation.transcribe({ type: 'user', message: { content: [{ tool_use_id: 'a' }] } });
    expect(simulation.wait().session.label).toBe('Thinking');
  });

  test("a subagent's call is named too, and the next reply ends one whose result was too long to read", () => {
    const simulation = working().hook('SubagentStart', { agent_id: 'x' });
    for (const command of ['make', 'npm test']) {
      simulation.transcribe(uses(command, 'Bash', { command }, { isSidechain: true }), SUBAGENT);
      expect(simulation.wait().session).toMatchObject({ label: 'Running command', detail: command });
    }
  });
});

test('Ctrl-Z suspends a turn, and fg lets it go on', () => {
  const simulation = working().suspend().wait();
  expect(simulation.session).toMatchObject({ status: 'idle', label: 'Suspended' });
  expect(simulation.suspend(false).wait().session.status).toBe('thinking');
});

test('a job is marked as background', () => {
  expect(new Simulation().register('busy', { kind: 'bg' }).wait().session.background).toBe(true);
});

test("the context in use is that of a reply's last step", () => {
  const iterations = [520_000, 522_000].map((input_tokens) => ({ type: 'message', input_tokens }));
  const usage = {
    input_tokens: 1_042_000,
    iterations: [...iterations, { type: 'advisor_message', input_tokens: 9 }],
  };
  const simulation = finished({ model: 'm', context_window: { context_window_size: 1_000_000 } });
  expect(simulation.transcribe({ type: 'assistant', message: { usage } }).session.context.used).toBe(522_000);
});

test('in its first turn a session has the window of another with the same model, if its context fits', () => {
  const stop = { session_id: 'two', model: 'opus', context_window: { context_window_size: 200 } };
  const simulation = working().hook('Stop', stop, { pid: 2 });
  const contextAt = (input_tokens) =>
    simulation
      .transcribe({ type: 'assistant', message: { model: 'opus', usage: { input_tokens } } })
      .wait()
      .snapshot.sessions.find(({ id }) => id === 'one').context;
  expect([contextAt(50), contextAt(300)]).toEqual([{ used: 50, size: 200 }, null]);
});

test('a session whose transcript makes the source throw costs only its own row, and is named', () => {
  const simulation = working().hook('Stop', { session_id: 'two', transcript_path: '/two.jsonl' }, { pid: 2 });
  expect(simulation.breakTranscript('/two.jsonl').wait().snapshot).toMatchObject({
    sessions: [{ id: 'one' }],
    problems: [expect.stringMatching(/^Session two can't be shown: /)],
  });
});
