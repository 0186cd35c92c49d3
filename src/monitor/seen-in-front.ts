// A result or failure counts as seen when its session's tab is in front of the user, so it needs no alert.
import type { HowSeen } from '../model/actions';
import { wantsAttention, type Row } from '../model/row';
import { hasUnseenEnding } from '../model/session';
import { IDLE_LABEL } from '../model/wording';

/** Only the app can tell whether the user is at the machine. */
export type Presence = 'present' | 'away' | 'unknown';

/** When the row's last turn finished or failed. */
const endedAt = ({ alertCauses }: Row): number =>
  alertCauses.find(({ kind }) => kind !== 'permission')?.at ?? Infinity;

function asSeen(row: Row): Row {
  const { session, alertCauses } = row;
  if (!session.unread) return { ...row, session: { ...session, failureSeen: true } };
  return {
    ...row,
    session: { ...session, unread: false, label: session.asks ? session.label : IDLE_LABEL },
    alertCauses: alertCauses.map((cause) => (cause.kind === 'done' ? { ...cause, isSeen: true } : cause)),
  };
}

/** Marks the row as seen if its tab is in front now, or has been since the turn ended. */
function markIfSeen(row: Row, presence: Presence): Row {
  const isInFront = row.isInFront && presence !== 'away';
  // A command such as `watch` records a tab as in front even behind a locked screen. The app knows whether the user
  // is there, so it ignores those records.
  const wasInFront = presence === 'unknown' && row.glancedAt >= endedAt(row);
  const isSeenNow = hasUnseenEnding(row.session) && (isInFront || wasInFront);
  return { ...(isSeenNow ? asSeen(row) : row), isInFront };
}

/** How often to check whether the user has left or come back, while that would change something. */
const PRESENCE_POLL_MS = 2000;

/** Marks the rows in front as seen, and has each row's source record that, so that the row stays seen. */
export class SeenInFront {
  private readonly recordedEndings = new Map<string, number>();
  private presence: Presence = 'unknown';
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly isUserPresent: (() => boolean) | undefined,
    private readonly onChange: () => void,
  ) {}

  apply(rows: readonly Row[], markRead: (row: Row, how: HowSeen) => void): Row[] {
    const doesPresenceMatter = rows.some((row) => row.isInFront && wantsAttention(row));
    this.presence = doesPresenceMatter || !this.isUserPresent ? this.checkPresence() : 'present';
    this.setPolling(doesPresenceMatter && this.isUserPresent !== undefined);

    for (const key of this.recordedEndings.keys())
      if (!rows.some(({ session }) => session.key === key)) this.recordedEndings.delete(key);
    return rows.map((row) => {
      const seen = markIfSeen(row, this.presence);
      const { key } = row.session;
      if (seen.isInFront && hasUnseenEnding(row.session) && this.recordedEndings.get(key) !== endedAt(row)) {
        this.recordedEndings.set(key, endedAt(row));
        markRead(row, this.presence === 'present' ? 'visit' : 'glance');
      }
      return seen;
    });
  }

  stop(): void {
    this.setPolling(false);
  }

  private checkPresence(): Presence {
    if (!this.isUserPresent) return 'unknown';
    return this.isUserPresent() ? 'present' : 'away';
  }

  private setPolling(isWanted: boolean): void {
    if (isWanted)
      this.timer ??= setInterval(
        () => this.checkPresence() === this.presence || this.onChange(),
        PRESENCE_POLL_MS,
      );
    else {
      clearInterval(this.timer);
      this.timer = undefined;
    }
  }
}
