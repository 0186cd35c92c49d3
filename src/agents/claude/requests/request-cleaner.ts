import { hasClosed, STILL_OPEN } from '../../../model/closing';
import type { ClaudeRow } from '../source/rows';
import { deleteRequests } from '../store/request-file';

/** Deletes the unmasked text of each request as soon as it has closed. */
export class RequestCleaner {
  private open = new Set<string>();
  /** True while there is text that a later look may have to delete. */
  isTextLeft = false;

  clean(rows: readonly ClaudeRow[], now: number): void {
    const wereOpen = this.open;
    this.open = new Set(rows.flatMap(({ requests }) => requests.map(({ token }) => token)));
    this.isTextLeft = deleteRequests(({ token, pid, writtenAt }) => {
      if (this.open.has(token)) return false;
      // A monitor that has just started may not know all that a waiting session has queued.
      const isWaiting = rows.some(({ session }) => session.pid === pid && session.status === 'permission');
      const movedOnAt = wereOpen.has(token) ? now : STILL_OPEN;
      return hasClosed(writtenAt, { movedOnAt, status: { isWaiting, since: 0 } }, now);
    });
  }
}
