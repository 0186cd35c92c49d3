import type { Bridge, PageAct } from './view';

/**
 * The functions that Electron's preload script gives the page for calling the main process. An action's result is
 * passed as the JSON text of `{ result }`, because Electron copies an object one property at a time, which would freeze
 * the page when the result is a long turn.
 */
export type ExposedBridge = Omit<Bridge, 'act'> & {
  actAsJson: (...args: Parameters<PageAct>) => Promise<string>;
};
