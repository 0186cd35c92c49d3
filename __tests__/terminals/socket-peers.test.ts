// On Linux, where the multiplexers run for real, `ss` and /proc give these answers. This is what macOS's lsof prints.
import { peersOf } from '../../src/terminals/socket-peers';
import { Machine } from '../../src/system/programs';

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
