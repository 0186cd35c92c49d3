import fs from 'node:fs';
import * as v from 'valibot';
import { listOf, onFileSetAside, StoredFile } from '../../src/system/stored-file';
import { inHome, list, modeOf, read, readJson, write } from '../support/files';

const FILE = 'data/pets.json';
const Pets = v.object({ version: v.literal(1), pets: listOf(v.looseObject({ name: v.string() })) });

const pets = () => new StoredFile(inHome(FILE), { schema: Pets, fresh: { version: 1, pets: [] } });
const adopt = (name, file = pets()) =>
  file.update((current) => ({ ...current, pets: [...current.pets, { name }] }));

test('fields and items of a later release are hidden, and survive', async () => {
  write(
    FILE,
    `\uFEFF${JSON.stringify({ version: 1, later: 1, pets: [{ name: 'a', age: 2 }, { kind: 'new' }] })}\r\n`,
  );
  expect(await adopt('b')).toEqual({ version: 1, pets: [{ name: 'a', age: 2 }, { name: 'b' }] });
  expect(readJson(FILE)).toEqual({
    version: 1,
    later: 1,
    pets: [{ name: 'a', age: 2 }, { name: 'b' }, { kind: 'new' }],
  });
});

test('so do the items of a bare list', async () => {
  await new StoredFile(write(FILE, ['a', 7]), { schema: listOf(v.string()), fresh: [] }).update(() => ['b']);
  expect(readJson(FILE)).toEqual(['b', 7]);
});

test('a newer file is never changed', async () => {
  write(FILE, '{"version":99}');
  await expect(adopt('a')).rejects.toThrow(`${inHome(FILE)} is from a newer ccperch`);
  expect([pets().read().pets, read(FILE), list('data')]).toEqual([[], '{"version":99}', ['pets.json']]);
});

test('each damaged file is kept and named, and reading alone changes nothing', async () => {
  const texts = ['{"version":1,"pe', '[]'];
  for (const text of texts) {
    const onSetAside = jest.fn();
    write(FILE, text);
    expect([pets().inspect().state, read(FILE)]).toEqual(['damaged', text]);
    onFileSetAside(onSetAside);
    await adopt('a');
    expect(read(/is in (.*)\.$/.exec(onSetAside.mock.calls[0][0])[1])).toBe(text);
    expect(readJson(FILE).pets).toEqual([{ name: 'a' }]);
  }
  expect(pets().damagedCopies().map(read).sort()).toEqual(texts.sort());
});

test.each(['{"version":1,"pets":[]}', '<<<<<<< HEAD'])('a link to %s stays a link', async (text) => {
  const target = write('dotfiles/pets.json', text, 0o640);
  fs.mkdirSync(inHome('data'));
  fs.symlinkSync(target, inHome(FILE));
  await adopt('a');
  expect([fs.readlinkSync(inHome(FILE)), modeOf(target), list('dotfiles')]).toEqual([
    target,
    0o640,
    ['pets.json'],
  ]);
  expect(readJson(target).pets).toEqual([{ name: 'a' }]);
});

test.each([
  ['a folder', () => write(`${FILE}/mine`, ''), 'is not a file'],
  [
    'a broken link',
    () => (fs.mkdirSync(inHome('data')), fs.symlinkSync('/gone', inHome(FILE))),
    'is a link to',
  ],
])('%s in its place is left alone', async (_, arrange, cause) => {
  arrange();
  await expect(adopt('a')).rejects.toThrow(cause);
  expect([list('data'), fs.lstatSync(inHome(FILE)).isFile()]).toEqual([['pets.json'], false]);
});

test('an update waits for the lock, and starts from what is there then', async () => {
  fs.mkdirSync(inHome(`${FILE}.lock`), { recursive: true });
  const waiting = adopt('b');
  write(FILE, { version: 1, pets: [{ name: 'a' }] });
  fs.rmdirSync(inHome(`${FILE}.lock`));
  expect((await waiting).pets).toEqual([{ name: 'a' }, { name: 'b' }]);
});
