import { Monitor } from '../../src/monitor/monitor';
import { commandDeadline } from '../../src/monitor/start';
import { afterwards } from '../support/cleanup';
import { madeUpSource } from '../support/made-up-source';
import { eventually, sleep } from '../support/waiting';

test("a command waits past the other machines' deadline for a slow source on this machine", async () => {
  const finishes = [];
  const settled = () => new Promise((finish) => finishes.push(finish));
  const monitor = new Monitor([Object.assign(madeUpSource('slow'), { settled })]);
  afterwards(() => monitor.stop());
  const deadline = commandDeadline(monitor).then(() => 'over');

  await eventually(() => finishes.length > 0);
  expect(await Promise.race([deadline, sleep(100, 'waiting')])).toBe('waiting');
  finishes[0]();
  expect(await deadline).toBe('over');
});
