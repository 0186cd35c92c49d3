// Banners on Linux. Each has a notify-send of its own, so a daemon that hangs holds up nothing else.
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
import { run } from '../../system/programs';

const SERVICE = 'org.freedesktop.Notifications';
const COMMAND_NOT_FOUND = 127;
/** From freedesktop.org's sound theme. */
const SOUND_NAMES: Record<Sound, string> = {
  prompt: 'message-new-instant',
  failure: 'dialog-error',
  result: 'complete',
};

async function callOnBus(
  destination: string,
  object: string,
  ...call: string[]
): Promise<string | undefined> {
  const args = ['--session', '--print-reply=literal', `--dest=${destination}`, object, ...call];
  const reply = await run({ program: 'dbus-send', args });
  return reply.ok ? reply.output : undefined;
}

const askBus = (method: string, ...args: string[]): Promise<string | undefined> =>
  callOnBus('org.freedesktop.DBus', '/', `org.freedesktop.DBus.${method}`, ...args);

/** A daemon that restarts gives out the same numbers again, so a banner is closed only at the one that showed it. */
const closeAt = (daemon: string, number: string): Promise<unknown> =>
  callOnBus(daemon, '/org/freedesktop/Notifications', `${SERVICE}.CloseNotification`, `uint32:${number}`);

const argumentsFor = (banner: Banner): string[] => [
  ...['--app-name=ccperch', '--print-id', '--action=default=Show'],
  banner.sound
    ? `--hint=string:sound-name:${SOUND_NAMES[banner.sound]}`
    : '--hint=boolean:suppress-sound:true',
  // It reads backslashes in the body as escapes.
  ...['--', banner.title, linuxBody(banner).replaceAll('\\', '\\\\')],
];

function failureIn({ code }: ExecFileException, stderr: string, banner: Banner): BannerFailure {
  const isUnusable = code === 'ENOENT' || code === COMMAND_NOT_FOUND || stderr.includes('Unknown option');
  const lastLine = stderr.trim().split('\n').at(-1) || `notify-send ended with ${code}`;
  return { reason: withoutBannerText(lastLine, banner), canTryNextRoute: isUnusable };
}

export const notifySendRoute: Route = {
  name: 'notify-send',

  show(banner, { onSent, onClick, onGone, onFailure }) {
    let isWithdrawn = false;
    let close: (() => void) | undefined;
    // Into a pipe, notify-send 0.8 would print the banner's number only as it ends.
    const sender = execFile(
      'stdbuf',
      ['-oL', 'notify-send', ...argumentsFor(banner)],
      (error, stdout, stderr) => {
        if (isWithdrawn) return;
        if (error) return onFailure(failureIn(error, stderr, banner));
        if (/^default$/m.test(stdout)) onClick();
        // For a daemon that takes no clicks, it ends while the banner still stands.
        if (!stderr.includes('not supported')) onGone();
      },
    );

    async function noteNumber(number: number): Promise<void> {
      if (!number) return;
      const [bus, daemon] = await Promise.all([askBus('GetId'), askBus('GetNameOwner', `string:${SERVICE}`)]);
      close = () => {
        if (daemon) void closeAt(daemon, `${number}`);
        // SIGINT makes notify-send close the banner itself, at whichever daemon runs by then.
        sender.kill(daemon ? 'SIGTERM' : 'SIGINT');
      };
      if (isWithdrawn) close();
      else onSent([bus, daemon, number].join(' '));
    }

    sender.stdout?.once('data', (text: string) => void noteNumber(parseInt(text)));
    return () => {
      isWithdrawn = true;
      if (close) return close();
      // It is closed if the daemon ever answers, but nothing waits for that.
      sender.unref();
      for (const pipe of sender.stdio) (pipe as Socket | null)?.unref();
    };
  },

  async removeLeftover(handle) {
    const [bus, daemon, number] = handle.split(' ');
    // After a new login, the daemon's name on the bus belongs to another process.
    if (daemon && number && bus === (await askBus('GetId'))) await closeAt(daemon, number);
  },
};
