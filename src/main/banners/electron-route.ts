import { Notification } from 'electron';
import { linuxBody, type Route } from '../../model/banner';

export const electronRoute: Route = (banner, onFailure) => {
  if (!Notification.isSupported()) {
    onFailure('Electron has no notifications here');
    return () => undefined;
  }
  const text =
    process.platform === 'darwin'
      ? { subtitle: banner.subtitle ?? '', body: banner.body }
      : { body: linuxBody(banner) };
  const notification = new Notification({ title: banner.title, ...text, silent: !banner.sound });
  notification.on('click', () => banner.onClick()).on('failed', (_, error) => onFailure(error));
  notification.show();
  // This reference also keeps the click handler from being collected.
  return () => notification.close();
};
