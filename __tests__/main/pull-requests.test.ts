import { parsePullRequest, PullRequestLookups } from '../../src/main/pull-requests';
import { inHome, write } from '../support/files';
import fs from 'node:fs/promises';

const answer = (fields = {}) =>
  JSON.stringify({
    number: 7,
    url: 'https://example.com/7',
    state: 'OPEN',
    isDraft: false,
    headRefName: 'fix',
    ...fields,
  });

test.each([
  [{}, { number: 7, state: 'open', checks: null }],
  [{ isDraft: true }, { state: 'draft' }],
  [{ state: 'CLOSED', isDraft: true }, { state: 'closed' }],
  [{ state: 'MERGED' }, { state: 'merged' }],
  [{ statusCheckRollup: [{ conclusion: 'SKIPPED' }, { state: 'SUCCESS' }] }, { checks: 'passing' }],
  [
    { statusCheckRollup: [{ conclusion: '', status: 'QUEUED' }, { state: 'SUCCESS' }] },
    { checks: 'pending' },
  ],
  [{ statusCheckRollup: [{ conclusion: 'TIMED_OUT' }, { state: 'PENDING' }] }, { checks: 'failing' }],
])('%j', (fields, expected) => {
  expect(parsePullRequest(answer(fields), 'fix')).toMatchObject(expected);
});

test.each([answer({ headRefName: 'other' }), answer({ url: 'file:///Applications/x.app' }), 'not json'])(
  '%s gives none',
  (output) => {
    expect(parsePullRequest(output, 'fix')).toBeUndefined();
  },
);

test('a branch is asked about once a minute however many sessions share it, failure or not', async () => {
  jest.useFakeTimers();
  write('shop/.git/HEAD', '');
  const sessions = ['shop', 'shop/src'].map((key) => ({ key, cwd: inHome(key), branch: 'fix' }));
  const gh = jest.fn().mockResolvedValueOnce({ ok: false }).mockResolvedValue({ ok: true, output: answer() });
  const onChange = jest.fn();
  const pullRequests = new PullRequestLookups(onChange, gh);

  // The repositories are found on another thread, in real time.
  pullRequests.follow(sessions);
  while (onChange.mock.calls.length < 4) await fs.stat('.');
  for (let turn = 0; turn < 5; turn++) {
    pullRequests.follow(sessions);
    await jest.advanceTimersByTimeAsync(11_000);
  }
  expect([gh.mock.calls.length, onChange.mock.lastCall]).toEqual([1, [{}]]);
  await jest.advanceTimersByTimeAsync(6000);
  expect([gh.mock.calls.length, Object.keys(onChange.mock.lastCall[0])]).toEqual([2, ['shop', 'shop/src']]);

  pullRequests.follow([]);
  expect(jest.getTimerCount()).toBe(0);
  jest.useRealTimers();
});

test("gh is not asked about a remote's folder, even if one of that name is here", () => {
  write('shop/.git/HEAD', '');
  const gh = jest.fn();
  new PullRequestLookups(jest.fn(), gh).follow([
    { key: 'a', cwd: inHome('shop'), branch: 'fix', host: 'box' },
  ]);
  expect(gh).not.toHaveBeenCalled();
});
