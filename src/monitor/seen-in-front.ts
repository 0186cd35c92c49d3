// What the user has in front of them needs no telling.
import type { HowSeen } from '../model/actions';
import { wantsAttention, type Row } from '../model/row';
import { hasUnseenEnding } from '../model/session';
import { IDLE_LABEL } from '../model/wording';

/** Only the app can tell whether the user is at the machine. */
export type Presence = 'present' | 'away' | 'unknown';

/** When its last turn finished or failed. */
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

/** A turn that has ended in front of the user, or that they have come to since, is seen. */
function withSight(row: Row, presence: Presence): Row {
  const isInFront = row.isInFront && presence !== 'away';
  // A command notes a glance even behind a locked screen, so the app, which can tell, ignores glances.
  const wasGlancedAt = presence === 'unknown' && row.glancedAt >= endedAt(row);
  const isSeenNow = hasUnseenEnding(row.session) && (isInFront || wasGlancedAt);
  return { ...(isSeenNow ? asSeen(row) : row), isInFront };
}

/** How often to ask whether the user has left or come back, while that would change something. */
const ASK_EVERY_MS = 2000;

/** Applies `withSight`, and has each source note what was read, so that it stays read. */
export class Sight {
  private readonly noted = new Map<string, number>();
  private presence: Presence = 'unknown';
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly isUserPresent: (() => boolean) | undefined,
    private readonly onChange: () => void,
  ) {}

  apply(rows: readonly Row[], markRead: (row: Row, how: HowSeen) => void): Row[] {
    const isAtStake = rows.some((row) => row.isInFront && wantsAttention(row));
    this.presence = isAtStake || !this.isUserPresent ? this.ask() : 'present';
    this.askAgain(isAtStake && this.isUserPresent !== undefined);

    for (const key of this.noted.keys())
      if (!rows.some(({ session }) => session.key === key)) this.noted.delete(key);
    return rows.map((row) => {
      const seen = withSight(row, this.presence);
      const { key } = row.session;
      if (seen.isInFront && hasUnseenEnding(row.session) && this.noted.get(key) !== endedAt(row)) {
        this.noted.set(key, endedAt(row));
        markRead(row, this.presence === 'present' ? 'visit' : 'glance');
      }
      return seen;
    });
  }

  stop(): void {
    this.askAgain(false);
  }

  private ask(): Presence {
    if (!this.isUserPresent) return 'unknown';
    return this.isUserPresent() ? 'present' : 'away';
  }

  private askAgain(isWanted: boolean): void {
    if (isWanted)
      this.timer ??= setInterval(() => this.ask() === this.presence || this.onChange(), ASK_EVERY_MS);
    else {
      clearInterval(this.timer);
      this.timer = undefined;
    }
  }
}
