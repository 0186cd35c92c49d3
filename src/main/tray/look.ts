import type { Snapshot } from '../../model/snapshot';
import { countsAsMarks, countsInWords } from '../../model/wording';

export interface TrayLook {
  /** In assets/tray. macOS tints an image whose name ends in Template to suit the bar. */
  image: string;
  title: string;
  tooltip: string;
}

const IMAGES: Record<Snapshot['state'], string> = {
  permission: 'permission.png',
  error: 'error.png',
  thinking: 'thinking.png',
  idle: 'idleTemplate.png',
  none: 'noneTemplate.png',
};

export const trayLookOf = (snapshot: Snapshot, showsCounts: boolean): TrayLook => ({
  image: IMAGES[snapshot.state],
  title: showsCounts ? countsAsMarks(snapshot) : '',
  tooltip: `ccperch: ${countsInWords(snapshot)}`,
});
