import type { Bridge } from '../model/view';

export const { send, ask, onView } = (window as unknown as { ccperch: Bridge }).ccperch;
