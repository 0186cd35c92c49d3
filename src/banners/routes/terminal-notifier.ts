// terminal-notifier is the helper program that node-notifier ships for macOS. Each call runs it once.
import { spawn, type ExecFileException } from 'node:child_process';
import path from 'node:path';
import { runProgram } from '../../system/programs';
import { MAC_SOUNDS, type BannerText, type Sound } from '../banner';

const NOT_ALLOWED_EXIT_CODE = 3;

/** In the packaged app, the helper is kept outside the archive, because a program can't run from inside it. */
function bundlePath(): string {
  const library = path.dirname(require.resolve('node-notifier/package.json'));
  const vendor = path.join(library, 'vendor').replace(`app.asar${path.sep}`, `app.asar.unpacked${path.sep}`);
  return path.join(vendor, 'mac.noindex', 'terminal-notifier.app');
}

const programPath = (): string => path.join(bundlePath(), 'Contents', 'MacOS', 'terminal-notifier');

/**
 * Resolves once macOS has the banner. `clickCommand` is a shell command that macOS keeps with it.
 *
 * The first time, macOS asks the user for permission, and the helper waits for the answer. So it gets no time
 * limit and is never killed: macOS counts a question that goes unanswered as a refusal.
 */
export async function postBanner(
  id: string,
  { title, subtitle, body, sound }: BannerText & { sound: Sound | null },
  clickCommand?: string,
): Promise<void> {
  // node-notifier is an ES module that finds the helper beside itself, so it is not bundled.
  const { NotificationCenter } = await import('node-notifier');
  const options = {
    title,
    message: body,
    ...(subtitle && { subtitle }),
    group: id,
    sound: sound ? MAC_SOUNDS[sound] : false,
    ...(clickCommand && { execute: clickCommand }),
  };
  await new Promise<void>((resolve, reject) => {
    // A warning from a helper that succeeded also arrives as `error`, but as a string.
    new NotificationCenter().notify(options, (error) => (error instanceof Error ? reject(error) : resolve()));
  });
}

/** Whether `postBanner` failed because macOS does not allow the helper's banners. */
export const isRefusal = (error: unknown): boolean =>
  (error as ExecFileException).code === NOT_ALLOWED_EXIT_CODE;

/** The helper gets no pipes, so that it can finish after the app has quit. Writing to a closed pipe would kill it. */
export function removeBanner(id: string): void {
  spawn(programPath(), ['-remove', JSON.stringify(id)], { stdio: 'ignore' })
    .on('error', () => undefined)
    .unref();
}

/** macOS may refuse the helper, and leave it out of System Settings, until its bundle has been opened once. */
export async function openHelperBundle(): Promise<void> {
  const message = 'ccperch will tell you here when a session needs you.';
  await runProgram({ program: 'open', args: ['-n', bundlePath(), '--args', '-message', message] });
}

/** What the user has chosen for the helper in System Settings, in the words of `terminal-notifier -diagnose`. */
export interface HelperSettings {
  /** `authorized`, `provisional`, `denied` or `not requested yet`. Undefined when the helper could not tell. */
  permission?: string;
  /** `none`, `banners` or `alerts (stay until dismissed)`. */
  alertStyle?: string;
  isScheduledSummaryOn?: boolean;
  /** Why the helper could not tell. */
  error?: string;
}

const IN_SETTINGS = 'in System Settings › Notifications › terminal-notifier';

/** The fixes for the two settings with which macOS accepts a banner, but does not show it then. */
export const FIX_ALERT_STYLE = `Choose an alert style other than None ${IN_SETTINGS}.`;
export const FIX_SCHEDULED_SUMMARY = `Choose immediate delivery ${IN_SETTINGS}.`;

/** This sends no banner, and never makes macOS ask for permission. */
export async function readHelperSettings(): Promise<HelperSettings> {
  const result = await runProgram({
    program: programPath(),
    args: ['-diagnose'],
    harmlessCode: NOT_ALLOWED_EXIT_CODE,
  });
  if (!result.ok) return { error: result.error };
  const valueOf = (label: string): string | undefined =>
    new RegExp(`^ *${label}  +(.+)$`, 'm').exec(result.output)?.[1];
  return {
    permission: valueOf('authorization'),
    alertStyle: valueOf('alert style'),
    isScheduledSummaryOn: valueOf('scheduled delivery') === 'enabled',
  };
}
