import fc from 'fast-check';
import * as v from 'valibot';
import { parseEvent } from '../../src/hook/event';
import { factsOf } from '../../src/hook/event-facts';
import { Fact } from '../../src/agents/claude/store/facts';
import { mergeFacts } from '../../src/agents/claude/store/merge';
import { ALL_EVENTS as EVENTS } from '../support/setup-state';
import { payload } from '../support/processes';
import { Simulation } from '../support/simulation';
import { asRequest, bash, tool } from '../support/tools';

const factsFor = (name, fields, at) => factsOf(parseEvent(payload(name, fields)), at);
const merged = (batches) => batches.reduce((known, news) => mergeFacts(known, news), []);

const anEvent = fc.record({
  name: fc.constantFrom(...EVENTS),
  call: fc.constantFrom(bash('a'), bash('b'), bash('a', 'again')),
  agent_id: fc.constantFrom(undefined, 'x', 'y'),
  pid: fc.constantFrom(1, 2),
  background_tasks: fc.constantFrom(undefined, [], [{ id: 'x', type: 'subagent' }]),
});

test('any order of arrival gives the same state', () => {
  const inOrderAndShuffled = fc
    .array(anEvent, { maxLength: 30, size: 'max' })
    .map((events) =>
      events.map(({ name, call, pid, ...fields }, index) =>
        factsFor(name, { ...call, ...fields }, index + 1).map((fact) => ({ ...fact, pid })),
      ),
    )
    .chain((batches) =>
      fc.tuple(fc.constant(batches), fc.shuffledSubarray(batches, { minLength: batches.length })),
    );
  fc.assert(
    fc.property(inOrderAndShuffled, ([inOrder, shuffled]) =>
      expect(merged(shuffled)).toEqual(merged(inOrder)),
    ),
    { numRuns: 500 },
  );
});

test('whatever its fields hold, an event gives facts that can be read back', () => {
  const names =
    'tool_name tool_input tool_use_id agent_id message model context_window error background_tasks cwd';
  const fields = fc.dictionary(fc.constantFrom(...names.split(' ')), fc.jsonValue());
  fc.assert(
    fc.property(fc.constantFrom(...EVENTS), fields, (name, values) => {
      const stored = JSON.stringify(factsFor(name, values, 1));
      expect(v.is(v.array(Fact), JSON.parse(stored))).toBe(true);
    }),
    { numRuns: 500 },
  );
});

test('a turn of a thousand approved calls keeps the state under 20 KB, with none left open', () => {
  const simulation = new Simulation();
  const batches = Array.from({ length: 1000 }, (_, index) => {
    const call = bash(`npm run build -- --filter package-${index}`, `toolu_01A09q90qw90lq917835l${index}`);
    if (index < 60) simulation.ask(call).hook('PostToolUse', call);
    return ['PreToolUse', 'PermissionRequest', 'PostToolUse'].map((name, step) =>
      factsFor(name, call, 1_798_218_990_958.123 + index * 3 + step),
    );
  });
  expect(JSON.stringify(merged(batches.flat())).length).toBeLessThan(20_000);
  expect(simulation.wait().session.status).toBe('thinking');
});

test.each([
  [bash('npm test'), 'Running command', 'npm test'],
  [tool('Edit', { file_path: '/code/shop/src/a.ts' }), 'Editing', 'src/a.ts'],
  [tool('Read', { file_path: '/code/shopping/b.ts' }), 'Reading', '/code/shopping/b.ts'],
  [tool('mcp__linear__list_issues'), 'Using linear', 'list_issues'],
  [tool('Juggle'), 'Using tool', 'Juggle'],
  [bash('echo \x1b[2J\nrm -rf \u202egpj'), 'Running command', 'echo ␛[2J⏎rm -rf \ufffdgpj'],
])('the call %j is labelled', (call, label, detail) => {
  expect(new Simulation().hook('PreToolUse', call).wait().session).toMatchObject({
    status: 'tool',
    label,
    detail,
  });
});

test.each([
  [
    'PermissionRequest',
    asRequest(tool('Write', { file_path: '/code/shop/a' })),
    'Needs permission',
    'Write: a',
  ],
  [
    'PermissionRequest',
    tool('AskUserQuestion', { questions: [{ question: 'Red?' }] }),
    'Has a question',
    'Red?',
  ],
  ['PermissionRequest', tool('ExitPlanMode', { plan: '# Move it\n1. …' }), 'Plan to approve', 'Move it'],
  ['Elicitation', { mcp_server_name: 'jira', message: 'Which board?' }, 'Needs input', 'jira: Which board?'],
  [
    'Notification',
    { notification_type: 'permission_prompt', message: 'Allow?' },
    'Needs permission',
    'Allow?',
  ],
  ['Notification', { notification_type: 'elicitation_dialog' }, 'Needs input', null],
  ['Notification', { message: 'Waiting' }, 'Needs permission', 'Waiting'],
])('%s %j waits', (name, fields, label, detail) => {
  expect(new Simulation().hook(name, fields).wait().session).toMatchObject({
    status: 'permission',
    label,
    detail,
  });
});

test.each(['idle_prompt', 'auth_success', 'elicitation_complete'])(
  'the notification %s says nothing',
  (type) => {
    expect(factsFor('Notification', { notification_type: type }, 1)).toEqual([]);
  },
);
