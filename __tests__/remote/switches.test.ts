// A switch on a host goes on only by a command that asks for it, and stays as it was left.
import fs from 'node:fs';
import { hostname } from 'node:os';
import { exists, inHome, OURS, readJson, remove } from '../support/files';
import { ccperch } from '../support/processes';
import { shellHost } from './shell-host';

const ALL = ['--answers', '--replies', '--codex'];

const add = (...flags) => ccperch(['remote', 'add', 'box', ...flags]);
const forget = () => ccperch(['remote', 'remove', 'box']);

/** What is really switched on there. */
const switchedOn = (box) =>
  Object.entries({ answers: `${OURS}/answers`, replies: `${OURS}/inbox`, codex: '.codex/hooks.json' })
    .filter(([, file]) => exists(box.path(file)))
    .map(([name]) => name);

/** Makes the host's copy look like another build, which a laptop then updates as it connects. */
async function updateAutomatically(box) {
  const copy = box.path(`${OURS}/remote/cli.js`);
  fs.appendFileSync(copy, '// Another build\n');
  const { stdout } = await ccperch(['remote', 'list']);
  expect(fs.readFileSync(copy, 'utf8').endsWith('// Another build\n')).toBe(false);
  return stdout;
}

test("what a host's own user switched off stays off, until a command names it", async () => {
  const box = shellHost();
  await box.ccperch(['install']);
  await add(...ALL);
  expect(switchedOn(box)).toEqual(['answers', 'replies', 'codex']);
  await box.ccperch(['install', '--no-answers', '--no-replies', '--no-codex', '--no-mod']);

  expect(await updateAutomatically(box)).toContain('answers is off there');
  expect((await add()).stdout).toMatch(/are now in the list\.\n$/);
  fs.mkdirSync(inHome('second'));
  for (const action of ['add', 'remove'])
    expect(await ccperch(['remote', action, 'box'], { HOME: inHome('second') })).toMatchObject({ code: 0 });
  expect([switchedOn(box), exists(box.path('.claude/skills/ccperch'))]).toEqual([[], false]);

  await add('--answers');
  expect(switchedOn(box)).toEqual(['answers']);
});

test('a laptop that leaves switches off what it switched on, and not what the host’s user did', async () => {
  const box = shellHost();
  await add('--answers', '--replies');
  await box.ccperch(['install', '--replies']);
  await forget();
  expect(switchedOn(box)).toEqual(['replies']);
});

test('a bare add keeps the choices, also on a host that lost its files, and --no- switches one off', async () => {
  const box = shellHost();
  await add('--answers', '--replies');
  remove(box.path(OURS));
  expect((await add()).stdout).toContain('you can answer and reply to them');
  expect(switchedOn(box)).toEqual(['answers', 'replies']);
  await add('--no-answers');
  expect([switchedOn(box), readJson(`${OURS}/remotes.json`).remotes]).toMatchObject([
    ['replies'],
    [{ answers: false, replies: true }],
  ]);
});

test('a bare add finishes an add that was cut off, and takes no choice from a remove that was', async () => {
  const box = shellHost();
  const cutOff = async (command) => {
    box.first('head -c 200000 | (cd "$home" && HOME=$home sh -c "$2"); exit');
    await command();
    box.first('');
    await add();
  };
  await cutOff(() => add('--answers'));
  expect(switchedOn(box)).toEqual(['answers']);
  await cutOff(forget);
  expect(switchedOn(box)).toEqual([]);
});

test('the entry of a purged laptop is named, with a command that clears it', async () => {
  const box = shellHost();
  await add('--answers');
  const [{ id }] = readJson(`${OURS}/remotes.json`).remotes;
  await ccperch(['uninstall', '--purge']);
  await add();

  const { stdout } = await forget();
  expect(stdout).toMatch(new RegExp(`the laptop ${id} \\(${hostname()}, added [\\d-]+, answers on\\)`));
  const [, command] = /run: ccperch (.*)/.exec(stdout);
  expect(await ccperch(command.split(' '))).toMatchObject({ code: 0 });
  expect(box.files()).toEqual([]);
});
