// The bar at the bottom of the pane, where the user answers a request or replies.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Consent } from '../../model/actions';
import type { FullRequest } from '../../model/request';
import { choicesFor, type View } from '../../model/view';
import { ASKED_WHILE_ANSWERING_WAS_OFF } from '../../model/wording';
import { ask, send } from '../bridge';
import { explainIgnoredInput } from '../state/ignored-input';
import type { PaneProps } from '../state/page';
import { AnswerButton } from './answer-button';
import { CopyButton } from './copy-button';

/** `request` is undefined for a turn, and while a request is being read. */
export const ActionBar = ({ page, pane, request }: PaneProps & { request?: FullRequest }): VNode => (
  <div class="bar">
    {/* The hint comes first, so that it never moves the buttons. */}
    <p class="field-hint" role="status">
      {explainIgnoredInput(pane) ?? pane.controls?.hint}
    </p>
    {request && <RequestActions page={page} pane={pane} request={request} />}
    {!pane.requestId && <ReplyActions page={page} pane={pane} />}
  </div>
);

function RequestActions({ page, pane, request }: PaneProps & { request: FullRequest }): VNode {
  const { controls, session } = pane;
  if (request.answering === 'off') return <Offer consent="answers" host={session.host} view={page.view} />;
  if (!controls) return <p>{request.whyTerminal ?? 'Answer in the terminal.'}</p>;
  return (
    <>
      <MessageField page={page} pane={pane} label={controls.placeholder} />
      <div class="buttons">
        {controls.buttons.map((button) => (
          <AnswerButton key={button.label} variant="push" button={button} page={page} />
        ))}
      </div>
    </>
  );
}

/** The field for the next message, or why there is none. */
function ReplyActions({ page, pane }: PaneProps): VNode | null {
  const { turn, session, guard, hasEnded, field } = pane;
  const { text, isSending, failure } = page.outbox.draftFor(session);
  const isReady = turn?.replying === 'ready';
  const whyNot = failure?.message ?? turn?.whyNot;
  if (field === 'none') {
    if (turn?.replying === 'off') return <Offer consent="replies" host={session.host} view={page.view} />;
    return whyNot ? <p>{whyNot}</p> : null;
  }

  const isUnsent = !isSending && (!!failure || !isReady);
  return (
    <>
      <MessageField page={page} pane={pane} label="Reply" />
      <button
        class="push"
        data-role="default"
        aria-disabled={!isReady || isSending || !guard.hasSettled || !text.trim()}
        onClick={() => page.change(() => void page.sendReply())}
      >
        {isSending ? 'Sending…' : 'Send'}
        <kbd aria-hidden="true">↩</kbd>
      </button>
      {isUnsent && (
        <div class="unsent" data-status={failure?.status}>
          <p role="alert">{whyNot}</p>
          <CopyButton page={page} text={text} />
          {!hasEnded && (
            <button class="push" onClick={() => page.leave('goTo', session.key)}>
              Go There
            </button>
          )}
        </div>
      )}
    </>
  );
}

/** The pane's one field, which grows with its text. Each new text gets a new field, so that Undo can't reach back. */
const MessageField = ({ page, pane, label }: PaneProps & { label: string }): VNode => (
  <textarea
    key={pane.contentChangeCount}
    id="message"
    class="field"
    rows={1}
    dir="auto"
    aria-label={label}
    placeholder={label}
    readOnly={pane.field === 'locked'}
    value={pane.typed}
    onFocus={() => page.change(() => pane.noteFieldFocused())}
    onInput={({ currentTarget }) => page.change(() => pane.type(currentTarget.value))}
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
    button: 'Turn On Replying',
    whenOn: 'Replies are on. This session can take them once it has loaded the mod again.',
  },
};

const OFFER_OF_BOTH = {
  offer: 'You could answer and reply from here. What you allow or type counts as your own.',
  button: 'Turn On Answering and Replying',
};

/**
 * One line that offers to switch on answering or replying, and says what that means. Like the switch in the settings,
 * it covers both while both are off. On this machine, replying needs the mod.
 */
function Offer({ consent, host, view }: { consent: Consent; host: string | null; view: View }): VNode {
  const [progress, setProgress] = useState<string>();
  const choices = choicesFor(host, view);
  const offersBoth = !choices.answers && !choices.replies && (host !== null || choices.mod);
  const changes = offersBoth ? { answers: true, replies: true } : { [consent]: true };
  const { offer, button } = offersBoth ? OFFER_OF_BOTH : OFFER_TEXTS[consent];

  async function switchOn(): Promise<void> {
    if (!host) return send('setChoices', changes);
    setProgress(`Asking ${host}…`);
    setProgress((await ask('addRemote', host, changes)).text);
  }

  const line = (
    <>
      {offer}{' '}
      <button class="link" onClick={() => void switchOn()}>
        {host ? `${button} for ${host}` : button}
      </button>
    </>
  );
  return <p aria-live="polite">{choices[consent] ? OFFER_TEXTS[consent].whenOn : (progress ?? line)}</p>;
}
