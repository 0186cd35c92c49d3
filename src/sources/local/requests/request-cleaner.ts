import { deleteRequests, REQUEST_SETTLES_MS } from '../../../protocol/request-file';
import type { LocalRow } from '../rows';

/** Deletes the unmasked text of each request as soon as it has closed. */
export class RequestCleaner {
  private open = new Set<string | undefined>();
  /** True while a file is too young to tell whether its request will show up. */
  hasDoubts = false;

  clean(rows: readonly LocalRow[]): void {
    const wereOpen = this.open;
    this.open = new Set(rows.flatMap(({ requests }) => requests.map(({ token }) => token)));
    this.hasDoubts = false;
    deleteRequests(({ token, ageMs }) => {
      if (this.open.has(token)) return false;
      const isClosed = wereOpen.has(token) || ageMs > REQUEST_SETTLES_MS;
      this.hasDoubts ||= !isClosed;
      return isClosed;
    });
  }
}
