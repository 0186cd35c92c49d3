// Banners through node-notifier. It is an ES module with a helper program beside it, so it is not bundled.
import { linuxBody, type Banner, type Route } from '../model/banner';

type Library = typeof import('node-notifier');
type Send = (library: Library, banner: Banner, onFailure: (error: unknown) => void) => () => void;

/** `onUnclearClick` stands in when it can't be told which banner was clicked. `customPath` replaces the helper. */
export function notifierRoute(isMac: boolean, onUnclearClick: () => void, customPath?: string): Route {
  const send = isMac ? throughHelper(onUnclearClick, customPath) : throughNotifySend;
  return (banner, onFailure) => {
    let isWithdrawn = false;
    let withdraw: (() => void) | undefined;
    import('node-notifier')
      .then((library) => (withdraw = isWithdrawn ? undefined : send(library, banner, onFailure)))
      .catch(onFailure);
    return () => {
      isWithdrawn = true;
      withdraw?.();
    };
  };
}

/** Each banner has a waiting helper, but macOS gives a click to any one of them (terminal-notifier, #329). */
function throughHelper(onUnclearClick: () => void, customPath?: string): Send {
  const standing = new Set<string>();
  return ({ NotificationCenter }, { id, title, subtitle, body, sound, onClick }, onFailure) => {
    const center = new NotificationCenter({ customPath });
    const text = { title, message: body, ...(subtitle && { subtitle }) };
    standing.add(id);
    // The helper reports a click only for a banner with an action, and waits for it until it is cleared.
    center.notify(
      { ...text, group: id, sound: sound && 'default', actions: ['Show'], timeout: false },
      (error, response) => {
        // Whatever the helper logs arrives as an error too, but as a string.
        if (error instanceof Error) onFailure(error);
        else if (response === 'activate') (standing.size > 1 ? onUnclearClick : onClick)();
      },
    );
    return () => {
      standing.delete(id);
      center.clearAll();
      center.notify({ remove: id });
    };
  };
}

/** notify-send can't take a banner back, so this one expires by itself. */
const throughNotifySend: Send = ({ NotifySend }, banner, onFailure) => {
  // It also reads backslashes in the body as escapes.
  const message = linuxBody(banner).replaceAll('\\', '\\\\');
  new NotifySend().notify({ title: banner.title, message, 'app-name': 'ccperch' }, (error) => {
    if (error instanceof Error) onFailure(error);
  });
  return () => undefined;
};
