import type { Snapshot } from '../../model/snapshot';
import { countsAsMarks, countsInWords } from '../../model/wording';

export interface TrayLook {
  /** In assets/tray. macOS tints an image whose name ends in Template to suit the bar. */
  image: string;
  title: string;
  tooltip: string;
}

function imageOf({ state, unread }: Snapshot): string {
  const isColoured = state !== 'idle' && state !== 'none';
  return `${state}${unread > 0 ? 'Unread' : ''}${isColoured ? '' : 'Template'}.png`;
}

export const trayLookOf = (snapshot: Snapshot, showsCounts: boolean): TrayLook => ({
  image: imageOf(snapshot),
  title: showsCounts ? countsAsMarks(snapshot) : '',
  tooltip: `ccperch: ${countsInWords(snapshot)}`,
});
