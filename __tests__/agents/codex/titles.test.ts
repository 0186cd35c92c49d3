import fs from 'node:fs';
import { Titles } from '../../../src/agents/codex/titles';
import { afterwards } from '../../support/cleanup';
import { appendLines, inHome, write } from '../../support/files';

test('a title that is written just before its file is watched is not missed', () => {
  const file = write('.codex/session_index.jsonl', '');
  const { watch } = fs;
  const spy = jest.spyOn(fs, 'watch').mockImplementation((watched, listener) => {
    if (watched === file) appendLines(file, { id: 'one', thread_name: 'Ship the shop' });
    return watch(watched, listener);
  });
  const titles = new Titles(inHome('.codex'), () => undefined);
  afterwards(() => titles.close());
  spy.mockRestore();
  expect(titles.of('one')).toBe('Ship the shop');
});
