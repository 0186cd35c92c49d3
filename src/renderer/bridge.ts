import type { Bridge } from '../main/channels';

export const { send, onView } = (window as unknown as { ccperch: Bridge }).ccperch;
