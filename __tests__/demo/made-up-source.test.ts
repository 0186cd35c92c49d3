import * as v from 'valibot';
import { createDemoSources } from '../../src/demo';
import { API, DOCS, SHOP } from '../../src/demo/story';
import { Session } from '../../src/model/session';
import { act } from '../../src/monitor/actions';
import { Monitor } from '../../src/monitor/monitor';

let monitor, alerts;
const pass = (seconds) => jest.advanceTimersByTimeAsync(seconds * 1000);
const sessionOf = ({ id }) => monitor.snapshot.sessions.find((session) => session.id === id);

beforeEach(() => {
  jest.useFakeTimers();
  alerts = [];
  const onMessage = (message) => message.type === 'alert' && alerts.push(message.title);
  monitor = new Monitor(createDemoSources(), { onMessage });
});

afterEach(() => {
  monitor.stop();
  jest.useRealTimers();
});

test('left alone, the story has valid rows, a remote and each kind of alert', async () => {
  for (let second = 0; second < 120; second++) {
    await pass(1);
    for (const session of monitor.snapshot.sessions) v.parse(Session, session);
  }
  expect(sessionOf(API).host).toBe('devbox');
  expect(alerts).toEqual(expect.arrayContaining(['shop: Needs permission', 'shop: Done', 'api: Rate limit']));
});

test.each([
  ['allow', 'tool'],
  ['deny', 'idle'],
])('a request takes one answer: after %s the status is %s', async (type, status) => {
  await pass(3);
  const input = { requestId: sessionOf(SHOP).requests[0].id, answer: { type } };
  expect(await act(monitor, 'answer', SHOP.id, input)).toMatchObject({ status: 'confirmed' });
  expect(await act(monitor, 'answer', SHOP.id, input)).toMatchObject({ status: 'refused' });
  await pass(1);
  expect(sessionOf(SHOP)).toMatchObject({ status, requests: [] });
});

test('a reply gets an answer', async () => {
  const { position } = await act(monitor, 'readTurn', DOCS.id, {});
  await act(monitor, 'reply', DOCS.id, { position, text: 'Yes' });
  await pass(4);
  expect(await act(monitor, 'readTurn', DOCS.id, {})).toMatchObject({
    prompt: 'Yes',
    steps: [{ text: expect.stringContaining('Your message arrived') }],
  });
});
