// One host with several laptops, several names, or a past in 0.2.0.
import { exists, inHome, list, OURS, read, remove, SETTINGS, write } from '../../support/files';
import { ccperch, fakeSession, watch } from '../../support/processes';
import { eventually } from '../../support/waiting';
import { asAddedByEarlier, listedByEarlier, THEIR_SETTINGS } from '../../remote/shell-host';
import { startHost } from '../rig/ssh';

const remote = (...args) => ccperch(['remote', ...args]);
const fromOtherLaptop = (...args) => ccperch(['remote', ...args], { CCPERCH_HOME: inHome('other-laptop') });
const switchedOn = (box) => ['answers', 'inbox'].filter((folder) => exists(box.path(`${OURS}/${folder}`)));

test('each laptop’s choices are its own, and the last to leave cleans up', async () => {
  const box = await startHost();
  await remote('add', 'box', '--answers');
  await fromOtherLaptop('add', 'box');
  expect(switchedOn(box)).toEqual(['answers']);
  await fromOtherLaptop('add', 'box', '--replies');
  expect(switchedOn(box)).toEqual(['answers', 'inbox']);

  expect((await remote('remove', 'box')).stdout).toContain('ccperch stays');
  expect(switchedOn(box)).toEqual(['inbox']);
  expect((await fromOtherLaptop('list')).stdout).toBe(
    'box  connected, 0 sessions, answering off, replies on\n',
  );
  await fromOtherLaptop('remove', 'box');
  expect(exists(box.path('.claude'))).toBe(false);
});

test('two laptops that add at the same moment both get their entry', async () => {
  const box = await startHost();
  await Promise.all([remote('add', 'box', '--answers'), fromOtherLaptop('add', 'box', '--replies')]);
  expect(switchedOn(box)).toEqual(['answers', 'inbox']);
  await Promise.all([remote('remove', 'box'), fromOtherLaptop('remove', 'box')]);
  expect(exists(box.path('.claude'))).toBe(false);
});

test('a second name is refused, and a link whose files go says so', async () => {
  const box = await startHost();
  await remote('add', 'box');
  expect(await remote('add', 'box2', '--answers')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/same machine and home as box, which is already in the list\.\n$/),
  });
  expect(switchedOn(box)).toEqual([]);

  const { messages } = await watch();
  await eventually(() => expect(messages.at(-1).remotes).toMatchObject([{ name: 'box', connected: true }]));
  remove(box.path(OURS));
  await eventually(() =>
    expect(messages.at(-1).remotes).toMatchObject([
      { connected: false, problem: expect.stringContaining('are gone') },
    ]),
  );
});

describe('a host that 0.2.0 set up', () => {
  async function earlierHost(...names) {
    const box = await startHost();
    asAddedByEarlier(box.home);
    box.giveFilesToUser();
    listedByEarlier(...names);
    return box;
  }
  const expectAsItWas = (box) =>
    expect([list(box.path('.claude')), read(box.path(SETTINGS))]).toEqual([
      ['settings.json'],
      THEIR_SETTINGS,
    ]);

  test('is taken over with its answering, and a pair of names shows its rows once', async () => {
    const box = await earlierHost('box', 'box2');
    await remote('list');
    box.hook(fakeSession('one').pid, 'UserPromptSubmit');
    expect((await remote('list')).stdout).toBe(
      'box   connected, 1 session, answering on\nbox2  connected, 0 sessions, answering on\n',
    );
    expect(switchedOn(box)).toEqual(['answers']);
    for (const name of ['box', 'box2']) await remote('remove', name);
    expectAsItWas(box);
  });

  test('gets nothing installed unasked once its files have gone', async () => {
    const box = await earlierHost('box');
    for (const file of ['traces.json', 'package.json']) remove(box.path(`${OURS}/remote/${file}`));
    write(box.path(SETTINGS), THEIR_SETTINGS);
    expect((await remote('list')).stdout).toContain('files are gone');
    expect(read(box.path(SETTINGS))).toBe(THEIR_SETTINGS);
  });
});
