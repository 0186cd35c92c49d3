// Banners through node-notifier, which runs terminal-notifier on macOS and notify-send on Linux.
import type { ExecFileException } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { errorMessage } from '../../system/files';
import { linuxBody, withoutBannerText, type Banner, type BannerFailure, type Route } from '../banner';
import { BannerClicks } from './banner-clicks';
import { isRefusal, openHelperBundle, postBanner, removeBanner } from './terminal-notifier';

export const notifierRoute = (isMac: boolean): Route => (isMac ? macRoute() : linuxRoute);

/** terminal-notifier exits once it has posted a banner, so this route never learns that one was dismissed. */
function macRoute(): Route {
  const clicks = new BannerClicks();
  let hasOpenedBundle = false;
  return {
    name: 'node-notifier',

    show(banner, { onSent, onClick, onGone, onFailure }) {
      // A new id each time, so that removing a banner can never remove the one that replaces it.
      const id = randomUUID();
      const clickCommand = clicks.listenFor(id, () => {
        onClick();
        onGone();
      });
      const posting = postBanner(id, banner, clickCommand).then(
        () => onSent(id),
        (error) => {
          clicks.stopListeningFor(id);
          if (isRefusal(error) && !hasOpenedBundle) {
            hasOpenedBundle = true;
            void openHelperBundle();
          }
          onFailure(notifierFailure(error, banner));
        },
      );
      return () => {
        clicks.stopListeningFor(id);
        // A removal that ran before the banner was posted would leave it on screen.
        void posting.then(() => removeBanner(id));
      };
    },

    removeLeftover: removeBanner,
  };
}

/** This route can neither report a click nor remove a banner, so the banner expires by itself. */
const linuxRoute: Route = {
  name: 'node-notifier',

  show(banner, { onSent, onFailure }) {
    // notify-send reads backslashes in the body as escapes.
    const message = linuxBody(banner).replaceAll('\\', '\\\\');
    import('node-notifier')
      .then(({ NotifySend }) =>
        new NotifySend().notify({ title: banner.title, message, 'app-name': 'ccperch' }, (error) => {
          if (error instanceof Error) onFailure(notifierFailure(error, banner));
          else onSent(banner.id);
        }),
      )
      .catch((error) => onFailure(notifierFailure(error, banner)));
    return () => undefined;
  },

  removeLeftover: () => undefined,
};

/** Node's error message starts with the whole command line, which holds the banner's text. */
export function notifierFailure(error: unknown, banner: Banner): BannerFailure {
  const { cmd, code } = error as ExecFileException;
  const output = errorMessage(error).replace(`Command failed: ${cmd}`, '').trim();
  return {
    reason: withoutBannerText(output || `it ended with status ${code}`, banner),
    canTryNextRoute: true,
  };
}
