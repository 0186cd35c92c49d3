// Claude Code's registry and transcripts are undocumented, so any field may hold anything.
import fc from 'fast-check';
import { Simulation } from '../../support/simulation';

const fieldsNamed = (names, value = fc.jsonValue()) =>
  fc.dictionary(fc.constantFrom(...names.split(' ')), value);

const expectSound = ({ session }) => {
  expect(session).toMatchObject({ title: expect.stringMatching(/./), label: expect.stringMatching(/./) });
  // NaN and Infinity would be printed as null.
  expect([session.since, ...Object.values(session.context ?? {})].every(Number.isFinite)).toBe(true);
};

test('no transcript line breaks a row', () => {
  const types = fc.constantFrom(
    'user',
    'assistant',
    'ai-title',
    'custom-title',
    'call-started',
    'declined-call',
  );
  const values = fc.oneof(fc.jsonValue(), fieldsNamed('content usage model id'));
  const fields = fieldsNamed(
    'message call timestamp aiTitle customTitle gitBranch isApiErrorMessage error',
    values,
  );
  fc.assert(
    fc.property(types, fields, (type, line) =>
      expectSound(
        new Simulation()
          .hook('Stop')
          .transcribe({ type, ...line })
          .wait(),
      ),
    ),
    { numRuns: 150 },
  );
});

test('no registry field breaks a row', () => {
  const fields = fieldsNamed(
    'status waitingFor cwd name nameSource nameSince statusUpdatedAt startedAt entrypoint',
  );
  fc.assert(
    fc.property(fields, (record) => expectSound(new Simulation().register('busy', record).wait())),
    { numRuns: 150 },
  );
});
