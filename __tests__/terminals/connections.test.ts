// On Linux, where the multiplexers run for real, `ss` and /proc give these answers. This is what macOS's lsof prints.
import { filesOpenIn, peersOf } from '../../src/terminals/connections';
import { Machine } from '../../src/terminals/machine';

const macWithLsof = (...lines) => new Machine(async () => ({ ok: true, output: lines.join('\n') }), 'darwin');

test("a server's clients are the peers of its sockets, and not another server's", async () => {
  const mac = macWithLsof(
    ...['p70', 'f3', 'd0xa1', 'n/tmp/zellij-501/0.43.1/work', 'f5', 'd0xa2', 'n/tmp/zellij-501/0.43.1/work'],
    ...['f6', 'd0xa3', 'n->0xa4', 'f7', 'd0xa4', 'n->0xa3'],
    ...['p71', 'f4', 'd0xb1', 'n->0xa2', 'f5', 'd0xb1', 'n->0xa2'],
    ...['p80', 'f3', 'd0xc1', 'n/tmp/zellij-501/0.43.1/play'],
    ...['p81', 'f4', 'd0xd1', 'n->0xc9'],
  );
  expect(await Promise.all([70, 80, 90].map((pid) => peersOf(pid, 'zellij', mac)))).toEqual([
    [71],
    [],
    undefined,
  ]);
});

test('open files are listed, and a process that hides them is not taken to have none', async () => {
  expect(await filesOpenIn(70, macWithLsof('p70', 'f3', 'n/dev/ptmx', 'f4', 'n/dev/ttys003'))).toEqual([
    '/dev/ptmx',
    '/dev/ttys003',
  ]);
  expect(await filesOpenIn(70, macWithLsof())).toBeUndefined();
});
