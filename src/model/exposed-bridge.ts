import type { Bridge, PageAct } from './view';

/**
 * The bridge as the preload script hands it to the page. An action's result crosses as the JSON of `{ result }`,
 * because Electron copies an object one property at a time, which holds up the page for a long turn.
 */
export type ExposedBridge = Omit<Bridge, 'act'> & {
  actAsJson: (...args: Parameters<PageAct>) => Promise<string>;
};
