// The field for the next message, or why there is none. A draft stays in sight even when it can't be sent.
import type { VNode } from 'preact';
import { send } from '../bridge';
import { MessageField } from './message-field';
import { Offer } from './offer';
import type { PaneProps } from './pane';

export function ReplyBar({ page, pane }: PaneProps): VNode | null {
  const { conversation, session, guard, hasEnded } = pane;
  const { text, isSending, failure } = page.outbox.draftFor(session);
  const isReady = conversation?.replying === 'ready';
  const whyNot = failure?.message ?? conversation?.whyNot;
  if (!text && !isReady) {
    if (conversation?.replying !== 'off' && !whyNot) return null;
    const offer = <Offer consent="replies" host={session.host} view={page.view} />;
    return <div class="bar">{conversation?.replying === 'off' ? offer : <p>{whyNot}</p>}</div>;
  }

  const isStuck = !isSending && (!!failure || !isReady);
  return (
    <div class="bar">
      <MessageField
        label="Reply"
        text={text}
        isLocked={isSending}
        onInput={(typed) => page.change(() => page.outbox.setDraft(session, typed))}
      />
      <button
        class="push"
        aria-disabled={!isReady || isSending || !guard.hasSettled || !text.trim()}
        onClick={() => page.change(() => void page.sendReply())}
      >
        {isSending ? 'Sending…' : 'Send'}
        <kbd aria-hidden="true">↩</kbd>
      </button>
      {isStuck && (
        <div class="unsent" data-status={failure?.status}>
          <p role="alert">{whyNot}</p>
          <button class="push" onClick={() => send('copyText', text)}>
            Copy
          </button>
          {!hasEnded && (
            <button class="push" onClick={() => page.leave('goTo', session.key)}>
              Go There
            </button>
          )}
        </div>
      )}
    </div>
  );
}
