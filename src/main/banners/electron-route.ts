import { Notification } from 'electron';
import { linuxBody, MAC_SOUNDS, withoutBannerText, type Route } from '../../banners/banner';

/** Electron asks macOS for permission when this is first called, and posts a banner without awaiting the answer. */
export const askToShowBanners = (): void => void Notification.isSupported();

export const electronRoute: Route = {
  name: 'electron',

  show(banner, { onSent, onClick, onGone, onFailure }) {
    if (!Notification.isSupported()) {
      onFailure({ reason: 'Electron has no notifications here', canTryNextRoute: true });
      return () => undefined;
    }
    const text =
      process.platform === 'darwin'
        ? {
            subtitle: banner.subtitle ?? '',
            body: banner.body,
            sound: banner.sound ? MAC_SOUNDS[banner.sound] : undefined,
          }
        : { body: linuxBody(banner) };
    // Each notification gets a fresh id. With the banner's own id, closing it could also close its replacement.
    const id = crypto.randomUUID();
    const notification = new Notification({ id, title: banner.title, ...text, silent: !banner.sound });
    notification.on('show', () => onSent(id)).on('close', () => onGone());
    // macOS gives "UNErrorDomain error 1" both when the user has refused banners and when it rejects the app's
    // signature. In the second case the app is not even in System Settings, so only another route can help.
    notification.on('failed', (_, error) =>
      onFailure({ reason: withoutBannerText(error, banner), canTryNextRoute: true }),
    );
    notification.on('click', () => {
      onClick();
      onGone();
    });
    notification.show();
    // This reference also keeps the click handler from being collected.
    return () => notification.close();
  },

  removeLeftover(id) {
    // `Notification.remove` exists only on macOS, and only in the newer releases of Electron.
    if (process.platform === 'darwin' && 'remove' in Notification) Notification.remove(id);
  },
};
