// What answering costs, and how soon it takes effect.
import { launchApp, settleIn } from '../../__tests__/e2e/rig/app';
import { DIALOG, startClaude, useClaude } from '../../__tests__/e2e/rig/claude';
import { click, listenForBanners, press } from '../../__tests__/e2e/rig/desktop';
import { command, uses } from '../../__tests__/e2e/rig/mock-model';
import { ccperch, outputOf } from '../../__tests__/support/processes';
import { eventually, sleep } from '../../__tests__/support/waiting';
import { inOwnHome } from '../own-home';
import { soonAfter } from './app';
import { byMedian, byP95, millisecondsOf } from './figures';
import { threadCpuMs } from './usage';

const WAIT_MS = 30_000;

async function cpuOfWaitingHook() {
  const pid = await eventually(() => outputOf('pgrep', ['-f', 'hook.cjs answer']));
  await sleep(10_000);
  const before = threadCpuMs(pid);
  await sleep(WAIT_MS);
  return (100 * (threadCpuMs(pid) - before)) / WAIT_MS;
}

export const answering = () =>
  inOwnHome(async () => {
    useClaude();
    await settleIn();
    await ccperch(['install', '--answers']);
    await listenForBanners();
    const app = await launchApp();
    const steps = Array.from({ length: 30 }, (_, step) => uses(command(`touch file-${step}`)));
    const claude = await startClaude({ ask: steps });
    await claude.say('Go @@ask');
    await claude.shows(DIALOG);
    const cpu = await cpuOfWaitingHook();

    await app.open();
    const delays = [];
    while (delays.length < steps.length) {
      await app.page.getByText(`touch file-${delays.length}`).first().waitFor();
      const allow = await openedAllowButton(app);
      const centre = await app.centreOf(allow);
      delays.push(
        await millisecondsOf(() => (click(centre), soonAfter(() => !DIALOG.test(claude.screen())))),
      );
    }
    await claude.exit();
    return [
      byP95('Click on Allow to the dialog closing, p95', ' ms', [delays], 600),
      byMedian('CPU of a waiting hook', '%', [[cpu]], 0.2),
    ];
  });

async function openedAllowButton({ page }) {
  const allow = page.getByRole('button', { name: /^Allow/ });
  await sleep(500);
  if ((await allow.count()) === 0) press('Right');
  await eventually(() => allow.isEnabled());
  return allow;
}
