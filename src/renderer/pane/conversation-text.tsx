// The end of a conversation: the user's last message, the reply or the error, and what runs now.
import type { VNode } from 'preact';
import { stateOf } from '../../model/session';
import { plural } from '../../model/text';
import { textDirection } from '../direction';
import { Markdown } from './markdown';
import type { PaneProps } from '../state/page';

export function ConversationText({ page, pane }: PaneProps): VNode {
  const { session, conversation, hasEnded } = pane;
  const { status, label, detail, agents } = session;
  const { prompt, reply, isCut, error } = conversation ?? {};
  const isWorking = !hasEnded && stateOf(session) === 'thinking';
  const hasFailed = status === 'error' || !!error;
  const types = agents.flatMap(({ type }) => type ?? []).join(', ');
  return (
    <>
      {prompt && (
        <p class="prompt">
          <b>You:</b> <bdi dir={textDirection(prompt)}>{prompt}</bdi>
        </p>
      )}
      {reply && <Markdown text={reply} page={page} isGradual />}
      {isCut && <p class="aside">There is more of this reply in the terminal.</p>}
      {!reply && !hasFailed && !isWorking && (
        <p class="aside" dir={textDirection(detail ?? '')}>
          {detail ?? 'There is no reply to show.'}
        </p>
      )}
      {hasFailed && (
        <div class="failure">
          {status === 'error' && <h2>{label}</h2>}
          {error ?? detail}
        </div>
      )}
      {isWorking && (
        <p class="activity">
          <b>{label}</b> <bdi>{detail}</bdi>
        </p>
      )}
      {!hasEnded && agents.length > 0 && (
        <p class="activity">
          <b>{plural(agents.length, 'subagent')}</b> <bdi>{types}</bdi>
        </p>
      )}
    </>
  );
}
