// Keeps reading what a pane shows, since a reason or a reply can arrive after the session has changed.
import type { Act } from '../../model/actions';
import type { Conversation } from '../../model/conversation';
import { withoutDiffs, type FullRequest } from '../../model/request';
import { stateOf, type Session } from '../../model/session';

export const REREAD_MS = 400;
/** An idle session's reply can be long, and may have to cross ssh each time. */
const SLOWEST_REREAD_MS = 3000;

export type Content =
  | { type: 'request'; id: string; request: FullRequest }
  | { type: 'conversation'; conversation: Conversation }
  /** The request has closed, or the conversation has not begun. */
  | { type: 'nothing' }
  /** The content could not be read, for example because a host does not answer. */
  | { type: 'problem'; message: string };

async function readContent(
  act: Act,
  key: string,
  id: string | undefined,
  skipsDiffs = false,
): Promise<Content> {
  try {
    const request = id && (await act('readRequest', key, { requestId: id, withoutDiffs: skipsDiffs }));
    if (request) return { type: 'request', id, request };
    const conversation = !id && (await act('readConversation', key, {}));
    return conversation ? { type: 'conversation', conversation } : { type: 'nothing' };
  } catch (error) {
    return { type: 'problem', message: (error as Error).message };
  }
}

/** Equal for equal content. A diff is left out, because it changes only when the request's id does. */
const contentSignature = (content: Content): string =>
  JSON.stringify(
    content.type === 'request' ? { ...content, request: withoutDiffs(content.request) } : content,
  );

export class PaneReader {
  private latestRead = 0;
  private last?: { content: Content; signature: string };
  private timer?: ReturnType<typeof setTimeout>;

  /** `onChange` is called only when the content has changed. */
  constructor(
    private readonly act: Act,
    private readonly onChange: (content: Content) => void,
  ) {}

  /** Reads that request, or else the conversation, now and until the next call. */
  follow(session: Session, requestId: string | undefined): void {
    clearTimeout(this.timer);
    void this.read(++this.latestRead, session, requestId, REREAD_MS);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.latestRead++;
    this.last = undefined;
  }

  private async read(
    number: number,
    session: Session,
    id: string | undefined,
    waitMs: number,
  ): Promise<void> {
    const content = await this.latestContent(session.key, id);
    if (number !== this.latestRead) return;
    const isIdle = !id && stateOf(session) !== 'thinking';
    const nextWaitMs = isIdle ? Math.min(waitMs + REREAD_MS, SLOWEST_REREAD_MS) : waitMs;
    this.timer = setTimeout(() => void this.read(number, session, id, nextWaitMs), waitMs);

    const signature = contentSignature(content);
    if (signature === this.last?.signature) return;
    this.last = { content, signature };
    this.onChange(content);
  }

  /** A diff can be megabytes long, so it is fetched again only when something else in its request has changed. */
  private async latestContent(key: string, id: string | undefined): Promise<Content> {
    const { content, signature } = this.last ?? {};
    if (content?.type === 'request' && content.request.parts.some(({ type }) => type === 'diff')) {
      const rest = await readContent(this.act, key, id, true);
      if (rest.type !== 'request') return rest;
      if (contentSignature(rest) === signature) return content;
    }
    return readContent(this.act, key, id);
  }
}
