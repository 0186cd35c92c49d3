// The bar at the bottom of the pane, where the user answers a request or replies.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Consent } from '../../model/actions';
import type { FullRequest } from '../../model/request';
import { choicesFor, type View } from '../../model/view';
import { ASKED_WHILE_ANSWERING_WAS_OFF } from '../../model/wording';
import { ask, send } from '../bridge';
import type { PaneProps } from '../state/page';
import { AnswerButton } from './answer-button';

export function RequestBar({ page, pane, request }: PaneProps & { request: FullRequest }): VNode {
  const { controls, typed, session } = pane;
  if (!controls)
    return (
      <div class="bar">
        {request.answering === 'off' ? (
          <Offer consent="answers" host={session.host} view={page.view} />
        ) : (
          <p>{request.whyTerminal ?? 'Answer in the terminal.'}</p>
        )}
      </div>
    );
  return (
    <div class="bar">
      <MessageField
        label={controls.placeholder}
        text={typed}
        onInput={(text) => page.change(() => pane.type(text))}
      />
      <div class="buttons">
        {controls.buttons.map((button) => (
          <AnswerButton key={button.label} variant="push" button={button} page={page} />
        ))}
      </div>
      <p class="field-hint" role="status">
        {controls.hint}
      </p>
    </div>
  );
}

/** The field for the next message, or why there is none. A draft stays visible even when it can't be sent. */
export function ReplyBar({ page, pane }: PaneProps): VNode | null {
  const { turn, session, guard, hasEnded } = pane;
  const { text, isSending, failure } = page.outbox.draftFor(session);
  const isReady = turn?.replying === 'ready';
  const whyNot = failure?.message ?? turn?.whyNot;
  if (!text && !isReady) {
    if (turn?.replying !== 'off' && !whyNot) return null;
    const offer = <Offer consent="replies" host={session.host} view={page.view} />;
    return <div class="bar">{turn?.replying === 'off' ? offer : <p>{whyNot}</p>}</div>;
  }

  const isUnsent = !isSending && (!!failure || !isReady);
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
      {isUnsent && (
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

interface MessageFieldProps {
  label: string;
  text: string;
  isLocked?: boolean;
  onInput: (text: string) => void;
}

/** The pane's one field. It grows with its text. */
const MessageField = ({ label, text, isLocked, onInput }: MessageFieldProps): VNode => (
  <textarea
    id="message"
    class="field"
    rows={1}
    dir="auto"
    aria-label={label}
    placeholder={label}
    readOnly={isLocked}
    value={text}
    onInput={({ currentTarget }) => onInput(currentTarget.value)}
  />
);

const OFFER_TEXTS: Record<Consent, { offer: string; button: string; whenOn: string }> = {
  answers: {
    offer: 'Answer in the terminal, or from here, which counts as your own Yes.',
    button: 'Turn On Answering',
    whenOn: ASKED_WHILE_ANSWERING_WAS_OFF,
  },
  replies: {
    offer: 'You could reply from here. It counts as your own words.',
    button: 'Turn On Replies',
    whenOn: 'Replies are on. This session can take them once it has loaded the mod again.',
  },
};

/** One line that offers to switch on answering or replying, and says what that means. */
function Offer({ consent, host, view }: { consent: Consent; host: string | null; view: View }): VNode {
  const [progress, setProgress] = useState<string>();
  const choices = choicesFor(host, view);
  const { offer, button, whenOn } = OFFER_TEXTS[consent];

  async function switchOn(): Promise<void> {
    if (!host) return send('setChoices', { [consent]: true });
    setProgress(`Asking ${host}…`);
    setProgress((await ask('addRemote', host, { [consent]: true })).text);
  }

  const line = (
    <>
      {offer}{' '}
      <button class="link" onClick={() => void switchOn()}>
        {host ? `${button} for ${host}` : button}
      </button>
    </>
  );
  return <p aria-live="polite">{choices[consent] ? whenOn : (progress ?? line)}</p>;
}
