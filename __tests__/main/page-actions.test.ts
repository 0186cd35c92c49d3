import { pageActions } from '../../src/main/dropdown/page-actions';

function asking({ isOpen = true } = {}) {
  const request = { heading: 'Run a command', warnings: [] };
  const actions = {
    readRequest: jest.fn(async (_, { requestId }) => (requestId === 'a' ? structuredClone(request) : null)),
    readTurn: async () => ({ position: 'here' }),
    answer: jest.fn(async () => ({ status: 'confirmed' })),
    reply: jest.fn(async () => ({ status: 'confirmed' })),
  };
  const act = pageActions({ find: () => ({ source: { actions }, row: 'row' }) }, () => isOpen, jest.fn());
  return {
    actions,
    request,
    act,
    read: () => act('readRequest', 'abc', { requestId: 'a' }),
    allow: async (shown, requestId = 'a') =>
      (await act('answer', 'abc', { requestId, answer: { type: 'allow' } }, shown)).status,
    reply: async (position, key = 'abc') => (await act('reply', key, { position, text: 'Yes' })).status,
  };
}

test('only an open request that the page has shown can be answered', async () => {
  const { actions, read, allow } = asking();
  const shown = await read();
  expect([await allow(undefined), await allow(shown, 'gone'), await allow(shown)]).toEqual([
    'refused',
    'refused',
    'confirmed',
  ]);
  expect(actions.answer.mock.calls).toEqual([['row', { requestId: 'a', answer: { type: 'allow' } }]]);
});

test('a request that has gained a warning is not answered, even when the new text is on its way to the page', async () => {
  const { actions, request, read, allow } = asking();
  const shown = await read();
  request.warnings.push('It leads through a link.');
  await read();
  expect(await allow(shown)).toBe('refused');
  expect(actions.answer).not.toHaveBeenCalled();
});

test("a request that can't be read again is not answered", async () => {
  const { actions, read, allow } = asking();
  const shown = await read();
  actions.readRequest.mockRejectedValue(new Error('box is silent'));
  expect(await allow(shown)).toBe('refused');
  expect(actions.answer).not.toHaveBeenCalled();
});

test('a reply goes only to a position that the page was sent for that session', async () => {
  const { actions, act, reply } = asking();
  expect(await reply('here')).toBe('refused');
  await act('readTurn', 'abc', {});
  expect([await reply('elsewhere'), await reply('here', 'other'), await reply('here')]).toEqual([
    'refused',
    'refused',
    'confirmed',
  ]);
  expect(actions.reply).toHaveBeenCalledTimes(1);
});

test('a closed list sends no answer and no reply', async () => {
  const { actions, act, read, allow, reply } = asking({ isOpen: false });
  await act('readTurn', 'abc', {});
  expect([await allow(await read()), await reply('here')]).toEqual(['refused', 'refused']);
  expect([actions.answer.mock.calls, actions.reply.mock.calls]).toEqual([[], []]);
});
