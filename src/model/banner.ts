// What a banner says, and which route shows it.

export interface Banner {
  id: string;
  title: string;
  subtitle: string | null;
  body: string;
  sound: boolean;
  onClick: () => void;
}

/** Shows a banner, and returns how to withdraw it. */
export type Route = (banner: Banner, onFailure: (error: unknown) => void) => () => void;

/** In the order to try. macOS shows Electron's only for a signed bundle, which an npm install is not. */
export const routesFor = (isMac: boolean, isPackaged: boolean): ('electron' | 'node-notifier')[] =>
  isMac && !isPackaged ? ['node-notifier'] : ['electron', 'node-notifier'];

/** Linux has no subtitle, and its daemons read the body as markup. */
export const linuxBody = ({ subtitle, body }: Banner): string =>
  [subtitle, body]
    .filter(Boolean)
    .join('\n')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
