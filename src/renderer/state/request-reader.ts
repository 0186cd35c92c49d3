// Keeps reading the request that a pane shows, since its reason can arrive after the session has changed.
import type { Act } from '../../model/actions';
import { withoutDiffs, type FullRequest } from '../../model/request';

export const REREAD_MS = 400;

/** What a reader gives when it has nothing to show. */
export type NoContent =
  /** The request has closed, or the session has ended. */
  | { type: 'nothing' }
  /** The content could not be read, for example because a host does not answer. */
  | { type: 'problem'; message: string };

export type RequestContent = { type: 'request'; id: string; request: FullRequest } | NoContent;

/** Equal for equal content. A diff is left out, because it changes only when the request's id does. */
const contentSignature = (content: RequestContent): string =>
  JSON.stringify(
    content.type === 'request' ? { ...content, request: withoutDiffs(content.request) } : content,
  );

export class RequestReader {
  private latestRead = 0;
  private last?: { content: RequestContent; signature: string };
  private timer?: ReturnType<typeof setTimeout>;

  /** `onChange` is called only when the content has changed. */
  constructor(
    private readonly act: Act,
    private readonly sessionKey: string,
    private readonly requestId: string,
    private readonly onChange: (content: RequestContent) => void,
  ) {
    this.readNow();
  }

  readNow(): void {
    clearTimeout(this.timer);
    void this.read(++this.latestRead);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.latestRead++;
  }

  private async read(number: number): Promise<void> {
    const content = await this.latestContent();
    if (number !== this.latestRead) return;
    this.timer = setTimeout(() => void this.read(number), REREAD_MS);

    const signature = contentSignature(content);
    if (signature === this.last?.signature) return;
    this.last = { content, signature };
    this.onChange(content);
  }

  /** A diff can be megabytes long, so it is fetched again only when something else in its request has changed. */
  private async latestContent(): Promise<RequestContent> {
    const { content, signature } = this.last ?? {};
    if (content?.type === 'request' && content.request.parts.some(({ type }) => type === 'diff')) {
      const rest = await this.fetch(true);
      if (rest.type !== 'request') return rest;
      if (contentSignature(rest) === signature) return content;
    }
    return this.fetch(false);
  }

  private async fetch(withoutDiffs: boolean): Promise<RequestContent> {
    const { sessionKey, requestId } = this;
    try {
      const request = await this.act('readRequest', sessionKey, { requestId, withoutDiffs });
      return request ? { type: 'request', id: requestId, request } : { type: 'nothing' };
    } catch (error) {
      return { type: 'problem', message: (error as Error).message };
    }
  }
}
