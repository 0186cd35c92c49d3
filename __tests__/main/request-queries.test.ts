import { requestQueries } from '../../src/main/dropdown/request-queries';
import { snapshotOf } from '../../src/model/snapshot';
import { sessionWith } from './samples';

function asking({ isOpen = true, isTooLarge = false } = {}) {
  const source = {
    readRequest: async (_, id) => ({ id, isTooLarge }),
    answer: jest.fn(async () => ({ status: 'confirmed' })),
  };
  const snapshot = snapshotOf([sessionWith({ requests: [{ id: 'a' }, { id: 'b' }] })]);
  return { source, ...requestQueries({ snapshot, find: () => ({ source, row: 'row' }) }, () => isOpen) };
}

test('only a request whose text the page was sent can be answered, and only once', async () => {
  const { source, readRequest, answerRequest } = asking();
  await readRequest('a');
  const statuses = [];
  for (const id of ['b', 'gone', 'a', 'a'])
    statuses.push((await answerRequest(id, { type: 'allow' })).status);
  expect(statuses).toEqual(['refused', 'refused', 'confirmed', 'refused']);
  expect(source.answer.mock.calls).toEqual([['row', 'a', { type: 'allow' }]]);
});

test.each([{ isOpen: false }, { isTooLarge: true }])('with %j no answer is sent', async (setting) => {
  const { source, readRequest, answerRequest } = asking(setting);
  await readRequest('a');
  expect(await answerRequest('a', { type: 'allow' })).toMatchObject({ status: 'refused' });
  expect(source.answer).not.toHaveBeenCalled();
});
