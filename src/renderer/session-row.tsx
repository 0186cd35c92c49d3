import type { VNode } from 'preact';
import type { PullRequest } from '../model/pull-request';
import { stateOf, type Session } from '../model/session';
import { elapsed, shortId, whereabouts } from '../model/wording';
import { send } from './bridge';
import { Icon } from './icons';
import { agentsInWords, moreRequestsInWords, pullRequestInWords, spokenExtras } from './row-text';

interface Props {
  session: Session;
  pullRequest?: PullRequest;
  hasEnded: boolean;
  /** The key that goes to it. */
  digit?: number;
  showsId: boolean;
  isSelected: boolean;
  now: number;
  onSelect: () => void;
}

export const rowIdOf = (key: string): string => `session-${key}`;

export function SessionRow(props: Props): VNode {
  const { session, pullRequest, hasEnded, digit, showsId, isSelected, now, onSelect } = props;
  const { key, title, label, detail, unread, attended } = session;
  const where = [...(showsId ? [shortId(session)] : []), ...whereabouts(session)].join(' · ');
  const aside = [
    moreRequestsInWords(session) || agentsInWords(session),
    session.background && 'background',
    !attended && 'scripted',
  ]
    .filter(Boolean)
    .join(' · ');
  return (
    <li
      id={rowIdOf(key)}
      class="row"
      role="option"
      aria-description={spokenExtras(session, pullRequest, now)}
      aria-selected={isSelected}
      aria-disabled={hasEnded}
      aria-keyshortcuts={digit?.toString()}
      data-state={attended && !hasEnded ? stateOf(session) : 'quiet'}
      data-unread={unread}
      onPointerMove={onSelect}
      onClick={() => send('goTo', key)}
      onContextMenu={({ clientX: x, clientY: y }) => send('showRowMenu', key, { x, y })}
    >
      <Icon name={unread ? 'unread' : stateOf(session)} />
      <div class="line">
        <bdi class="title" title={title}>
          {title}
        </bdi>
        <bdi class="where" title={session.cwd}>
          {where}
        </bdi>
        <span class="elapsed" aria-hidden="true">
          {elapsed(session.since, now)}
        </span>
      </div>
      <span class="digit" aria-hidden="true">
        {digit}
      </span>
      <div class="line">
        <bdi class="label">{hasEnded ? 'Ended' : label}</bdi>
        <bdi class="detail" title={detail ?? undefined}>
          {hasEnded ? '' : detail}
        </bdi>
        {aside && <span class="aside">{aside}</span>}
        {pullRequest && <PullRequestLink sessionKey={key} pullRequest={pullRequest} />}
      </div>
    </li>
  );
}

/** An option may hold no control, so the keyboard reaches this through the row's menu. */
function PullRequestLink({
  sessionKey,
  pullRequest,
}: {
  sessionKey: string;
  pullRequest: PullRequest;
}): VNode {
  const { number, state, checks } = pullRequest;
  function open(event: MouseEvent): void {
    event.stopPropagation();
    send('openPullRequest', sessionKey);
  }
  return (
    <span class="pull-request" title={pullRequestInWords(pullRequest)} onClick={open}>
      #{number}
      {state !== 'open' && ` ${state}`}
      {checks && (state === 'open' || state === 'draft') && <Icon name={checks} />}
    </span>
  );
}
