// The gallery's bundle, run in a simulated browser. `npm run screenshots` runs it in a real one.
import { SCENES } from '../../tools/gallery/scenes';
import { run } from '../support/processes';

test('every scene of the gallery draws its words', async () => {
  const { stdout, stderr } = await run('node', [
    `${__dirname}/../../tools/gallery/page-texts.mjs`,
    ...Object.keys(SCENES),
  ]);
  expect(stderr).toBe('');
  const wanted = Object.entries(SCENES).map(([name, { shows }]) => [name, expect.stringContaining(shows)]);
  expect(JSON.parse(stdout)).toEqual(Object.fromEntries(wanted));
});
