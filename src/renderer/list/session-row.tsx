import type { VNode } from 'preact';
import { groupOf } from '../../model/list-order';
import type { PullRequest } from '../../model/pull-request';
import { isCounted } from '../../model/session';
import { elapsed } from '../../model/wording';
import { send } from '../bridge';
import { Icon } from '../icons';
import type { SessionItem } from './items';
import { requestsOf } from './open-request';
import { hasNothingToSay, marksOf, pullRequestInWords, spokenExtras, startAndEndOf } from './row-text';

interface Props {
  /** The attributes that every item of the list has. */
  option: { id: string; role: 'option'; 'aria-selected': boolean; onClick: () => void };
  item: SessionItem;
  pullRequest?: PullRequest;
  /** Set when another row looks the same. */
  twinName?: string;
  isDetached: boolean;
  /** The key that goes to it. */
  digit?: number;
  showsDigit: boolean;
  /** Whether its request is open below it. */
  isOpen: boolean;
  now: number;
  onDisclose: () => void;
}

/** An option may hold no control, so the keyboard has other ways to what these clicks do. */
const insteadOfTheRow = (onClick: () => void) => (event: MouseEvent) => {
  event.stopPropagation();
  onClick();
};

export function SessionRow(props: Props): VNode {
  const { option, item, pullRequest, twinName, isDetached, digit, showsDigit, isOpen, now, onDisclose } =
    props;
  const { session, hasEnded, isOneLine } = item;
  const { key, title, project, host, cwd, worktree, branch } = session;
  const where = [twinName, host, title !== project && project].filter(Boolean).join(' · ');
  const branchName = worktree ?? branch;
  const marks = marksOf(session, isDetached);

  const label = (
    <bdi class={isOneLine && !hasEnded && hasNothingToSay(session) ? 'label unseen' : 'label'}>
      {hasEnded ? 'Ended' : session.label}
    </bdi>
  );
  const asides = (
    <>
      {marks.length > 0 && <span class="aside">{marks.join(' · ')}</span>}
      {pullRequest && <PullRequestLink sessionKey={key} pullRequest={pullRequest} />}
    </>
  );
  return (
    <li
      {...option}
      class="row"
      aria-description={spokenExtras(session, pullRequest, now)}
      aria-disabled={hasEnded}
      aria-keyshortcuts={digit?.toString()}
      data-state={isCounted(session) && !hasEnded ? groupOf(session) : 'quiet'}
      data-unread={session.unread}
      data-one-line={isOneLine}
      onContextMenu={({ clientX: x, clientY: y }) => send('showRowMenu', key, { x, y })}
    >
      <Icon name={groupOf(session)} />
      <div class="line">
        <bdi class="title" title={title}>
          {title}
        </bdi>
        <bdi class="where" title={cwd}>
          {where}
        </bdi>
        <span class="branch">
          {branchName && <bdi title={branchName}>{where ? `· ${branchName}` : branchName}</bdi>}
        </span>
        {isOneLine && label}
        {isOneLine && asides}
        <span class="elapsed" aria-hidden="true">
          {elapsed(session.since, now)}
        </span>
      </div>
      {showsDigit && (
        <span class="digit" aria-hidden="true">
          {digit}
        </span>
      )}
      {!isOneLine && (
        <div class="line">
          {label}
          <Detail
            text={hasEnded || isOpen ? null : session.detail}
            keepsEnd={session.status === 'permission'}
          />
          {asides}
          {requestsOf(item).length > 0 && (
            <span
              class="disclosure"
              title={isOpen ? 'Close the request (←)' : 'Read the request (→)'}
              onClick={insteadOfTheRow(onDisclose)}
            >
              <Icon name={isOpen ? 'opened' : 'closed'} />
            </span>
          )}
        </div>
      )}
    </li>
  );
}

/** What a command ends with can matter most, so a request that doesn't fit loses its middle. */
function Detail({ text, keepsEnd }: { text: string | null; keepsEnd: boolean }): VNode {
  const [start, end] = keepsEnd ? startAndEndOf(text ?? '') : [text, ''];
  return (
    <span class="detail" title={text ?? undefined}>
      <bdi>{start}</bdi>
      {end && <bdi>{end}</bdi>}
    </span>
  );
}

function PullRequestLink({
  sessionKey,
  pullRequest,
}: {
  sessionKey: string;
  pullRequest: PullRequest;
}): VNode {
  const { number, state, checks } = pullRequest;
  return (
    <span
      class="pull-request"
      title={pullRequestInWords(pullRequest)}
      onClick={insteadOfTheRow(() => send('openPullRequest', sessionKey))}
    >
      #{number}
      {state !== 'open' && ` ${state}`}
      {checks && (state === 'open' || state === 'draft') && <Icon name={checks} />}
    </span>
  );
}
