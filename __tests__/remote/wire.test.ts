import fc from 'fast-check';
import { toSourceReport, idOnHost, underHost } from '../../src/remote/client/hosts/rows';
import { clockAfterBeat, clockAfterHello, SAME_CLOCK } from '../../src/remote/client/hosts/clock';
import { ProtocolViolation, LIMITS, TrafficMeter } from '../../src/remote/wire/limits';
import { encodeMessage, LineReader } from '../../src/remote/wire/lines';
import { FromHost } from '../../src/remote/wire/messages';
import { parseOrSkip } from '../../src/system/lenient';
import { hostReport, hostRow } from './scripted-host';

const UNSAFE = /[\p{Cc}\p{Bidi_Control}]/u;
const anyText = fc.string({
  unit: fc.oneof(fc.string({ unit: 'binary', maxLength: 1 }), fc.constantFrom('\n', '\x1b', '\u202e')),
});

describe('lines', () => {
  test('our messages come out whole, whatever a login prints between them and however the text is cut', () => {
    const exchange = fc.array(fc.record({ noise: anyText, text: anyText }));
    fc.assert(
      fc.property(exchange, fc.array(fc.nat()), (items, cuts) => {
        const stream = items.map(({ noise, text }) => noise + encodeMessage({ text })).join('');
        const ends = [...cuts.map((cut) => cut % (stream.length + 1)).sort((a, b) => a - b), stream.length];
        const reader = new LineReader();
        const messages = ends.flatMap((end, index) => reader.push(stream.slice(ends[index - 1] ?? 0, end)));
        expect(messages).toEqual(items.map(({ text }) => ({ text })));
      }),
    );
  });

  test('JSON that a login prints is not ours', () => {
    expect(new LineReader().push(`${JSON.stringify(hostReport([]))}\n`)).toEqual([]);
  });

  test('a line is refused as soon as it is too long, ended or not', () => {
    const reader = new LineReader();
    expect(reader.push('x'.repeat(LIMITS.line))).toEqual([]);
    expect(() => reader.push('x')).toThrow(ProtocolViolation);
  });

  test('brackets in a text count for nothing, however it is escaped', () => {
    const text = fc.string({ unit: fc.constantFrom('['.repeat(40), '"', '\\', ',') });
    fc.assert(fc.property(fc.array(text), (texts) => new TrafficMeter().countValues(JSON.stringify(texts))));
  });

  test.each([
    ['lines', '\n'.repeat(LIMITS.linesInWindow)],
    ['characters', 'x'.repeat(LIMITS.charactersInWindow)],
  ])('%s are limited within each window', (_, most) => {
    const meter = new TrafficMeter();
    meter.count(most, 0);
    meter.count(most, LIMITS.trafficWindowMs);
    expect(() => meter.count('\n', LIMITS.trafficWindowMs + 1)).toThrow(ProtocolViolation);
  });
});

describe('reports', () => {
  const setting = {
    ...{ host: 'box', offset: 0, isReachable: true, choices: { answers: false } },
    verdictFor: () => ({ kind: 'new' }),
    isLocalSession: () => false,
  };
  const rowsOf = (rows) => toSourceReport(parseOrSkip(FromHost, hostReport(rows)), setting).rows;
  const textsIn = (value) =>
    typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(textsIn);

  test('whatever is put into a field, the row is left out, or is harmless and the host’s own', () => {
    const fields = [...Object.keys(hostRow('1').session), 'pid', 'host', 'muted', 'reachable', 'url'];
    const nested = fc.array(
      fc.record({
        id: fc.string(),
        kind: fc.constant('tool'),
        type: anyText,
        summary: anyText,
        answerable: fc.boolean(),
      }),
    );
    let kept = 0;
    fc.assert(
      fc.property(
        fc.constantFrom(...fields),
        fc.oneof(anyText, nested, fc.double(), fc.jsonValue()),
        (field, value) => {
          const [sound, ...odd] = rowsOf([hostRow('sound'), hostRow('odd', { [field]: value })]);
          expect(sound.session.key).toBe('box:sound');
          for (const { session, place } of odd) {
            kept++;
            expect(session).toMatchObject({
              key: expect.stringMatching(/^box:[^:]+$/),
              host: 'box',
              pid: null,
              muted: false,
            });
            expect(Object.keys(session)).toEqual(Object.keys(sound.session));
            expect(textsIn(session).filter((text) => UNSAFE.test(text))).toEqual([]);
            expect(
              session.requests.filter(({ id, answerable }) => answerable || !id.startsWith('box:')),
            ).toEqual([]);
            expect(() => new Date(session.since).toISOString()).not.toThrow();
            expect(place).toEqual({ cwd: '' });
          }
        },
      ),
      { numRuns: 400 },
    );
    expect(kept).toBeGreaterThan(80);
  });

  test('no JSON makes the check throw', () => {
    const shaped = fc.record({
      type: fc.constantFrom('report', 'beat', 'reply'),
      rows: fc.jsonValue(),
      now: fc.jsonValue(),
    });
    fc.assert(fc.property(fc.oneof(fc.jsonValue(), shaped), (json) => void parseOrSkip(FromHost, json)));
  });

  test('rows beyond the limit are left out', () => {
    expect(rowsOf(Array.from({ length: 500 }, (_, key) => hostRow(`${key}`)))).toHaveLength(LIMITS.rows);
  });

  test('an id tells its host, and can be given back', () => {
    fc.assert(
      fc.property(fc.constantFrom('box', 'box:22', '[::1]'), fc.string(), (host, id) => {
        const ours = underHost(host, id);
        expect([ours.slice(0, ours.lastIndexOf(':')), idOnHost(ours)]).toEqual([host, id]);
      }),
    );
  });
});

describe('clocks', () => {
  const after = (...measures) => measures.reduce(clockAfterBeat, clockAfterHello(SAME_CLOCK, 300_000)).offset;

  test('a line’s journey is no difference', () => {
    expect(clockAfterHello(SAME_CLOCK, 200).offset).toBe(0);
    expect(after(300_400, 299_900)).toBe(300_000);
  });
  test('beats that were held up change nothing', () =>
    expect(after(330_000, 315_000, 300_100)).toBe(300_000));
  test('a clock that was set is followed', () =>
    expect([after(0), after(600_000, 600_000)]).toEqual([0, 600_000]));
});
