import type { Bridge } from '../model/view';

export const { send, onView } = (window as unknown as { ccperch: Bridge }).ccperch;
