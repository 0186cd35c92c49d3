// Banners on Linux. Each banner has its own notify-send process, so a notification daemon that hangs blocks nothing
// else. That process prints the number that the daemon gave the banner, then waits for a click or a dismissal.
import { execFile, type ExecFileException } from 'node:child_process';
import type { Socket } from 'node:net';
import {
  linuxBody,
  withoutBannerText,
  type Banner,
  type BannerFailure,
  type Route,
  type Sound,
} from '../banner';
import { runProgram } from '../../system/programs';

const NOTIFICATION_SERVICE = 'org.freedesktop.Notifications';
const COMMAND_NOT_FOUND = 127;
/** The names are from freedesktop.org's sound theme. */
const SOUND_NAMES: Record<Sound, string> = {
  prompt: 'message-new-instant',
  failure: 'dialog-error',
  result: 'complete',
};

/** Calls a D-Bus method. Returns its reply, or undefined if it failed. */
async function callOnBus(
  destination: string,
  object: string,
  ...call: string[]
): Promise<string | undefined> {
  const args = ['--session', '--print-reply=literal', `--dest=${destination}`, object, ...call];
  const reply = await runProgram({ program: 'dbus-send', args });
  return reply.ok ? reply.output : undefined;
}

/** Calls one of the methods of the bus itself. */
const askBus = (method: string, ...args: string[]): Promise<string | undefined> =>
  callOnBus('org.freedesktop.DBus', '/', `org.freedesktop.DBus.${method}`, ...args);

/** A restarted daemon reuses banner numbers, so `daemon` is the bus name of the very process that showed the banner. */
const closeBanner = (daemon: string, number: string): Promise<unknown> =>
  callOnBus(
    daemon,
    '/org/freedesktop/Notifications',
    `${NOTIFICATION_SERVICE}.CloseNotification`,
    `uint32:${number}`,
  );

const argumentsFor = (banner: Banner): string[] => [
  ...['--app-name=ccperch', '--print-id', '--action=default=Show'],
  banner.sound
    ? `--hint=string:sound-name:${SOUND_NAMES[banner.sound]}`
    : '--hint=boolean:suppress-sound:true',
  // notify-send reads backslashes in the body as escapes.
  ...['--', banner.title, linuxBody(banner).replaceAll('\\', '\\\\')],
];

function notifySendFailure({ code }: ExecFileException, stderr: string, banner: Banner): BannerFailure {
  // Any other failure is the daemon's, and the other routes use the same daemon.
  const isMissingOrTooOld =
    code === 'ENOENT' || code === COMMAND_NOT_FOUND || stderr.includes('Unknown option');
  const lastLine = stderr.trim().split('\n').at(-1) || `notify-send ended with ${code}`;
  return { reason: withoutBannerText(lastLine, banner), canTryNextRoute: isMissingOrTooOld };
}

export const notifySendRoute: Route = {
  name: 'notify-send',

  show(banner, { onSent, onClick, onGone, onFailure }) {
    let isWithdrawn = false;
    let close: (() => void) | undefined;
    // Without stdbuf, notify-send 0.8 buffers its output, and the banner's number arrives only when it exits.
    const child = execFile(
      'stdbuf',
      ['-oL', 'notify-send', ...argumentsFor(banner)],
      (error, stdout, stderr) => {
        if (isWithdrawn) return;
        if (error) return onFailure(notifySendFailure(error, stderr, banner));
        if (/^default$/m.test(stdout)) onClick();
        // If the daemon does not support clicks, notify-send exits while the banner is still on screen.
        if (!stderr.includes('not supported')) onGone();
      },
    );

    async function onBannerNumber(number: number): Promise<void> {
      if (!number) return;
      const [bus, daemon] = await Promise.all([
        askBus('GetId'),
        askBus('GetNameOwner', `string:${NOTIFICATION_SERVICE}`),
      ]);
      close = () => {
        if (daemon) void closeBanner(daemon, `${number}`);
        // SIGINT makes notify-send close the banner itself, at whichever daemon runs by then.
        child.kill(daemon ? 'SIGTERM' : 'SIGINT');
      };
      if (isWithdrawn) close();
      else onSent([bus, daemon, number].join(' '));
    }

    child.stdout?.once('data', (text: string) => void onBannerNumber(parseInt(text)));
    return () => {
      isWithdrawn = true;
      if (close) return close();
      // The daemon has not answered yet. The banner is closed if it ever does, but the app can quit before that.
      child.unref();
      for (const pipe of child.stdio) (pipe as Socket | null)?.unref();
    };
  },

  async removeLeftover(handle) {
    const [bus, daemon, number] = handle.split(' ');
    // After a new login there is a new bus, on which the same name belongs to another process.
    if (daemon && number && bus === (await askBus('GetId'))) await closeBanner(daemon, number);
  },
};
