// One session's row in the list.
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { groupOf } from '../../model/list-order';
import type { PullRequest } from '../../model/pull-request';
import { shortened } from '../../model/shorten';
import { elapsed, hasPlainLabel, labelInWords } from '../../model/wording';
import { textDirection } from '../direction';
import { Icon } from '../icons';
import { commandInWords } from '../keys/press';
import type { Page } from '../state/page';
import type { SessionItem } from './items';
import {
  rowLabel,
  rowNotes,
  colorState,
  pullRequestInWords,
  voiceOverDescription,
  type RowLocation,
} from './row-text';

interface Props {
  /** The attributes that every item of the list has. */
  option: { id: string; role: 'option'; 'aria-selected': boolean; onClick: () => void };
  item: SessionItem;
  place: RowLocation;
  /** True while the user holds ⌘. The row then shows its shortcut in place of its age. */
  showsShortcut: boolean;
  page: Page;
  now: number;
}

/** Handles a click inside a row without activating the row. ARIA allows no button in an option, so keys do the same. */
const withoutRowClick = (onClick: () => void) => (event: MouseEvent) => {
  event.stopPropagation();
  onClick();
};

export function SessionRow({ option, item, place, showsShortcut, page, now }: Props): VNode {
  const { session, hasEnded, isOneLine } = item;
  const { key, title, cwd, detail } = session;
  const { pullRequests, tabs, isMac } = page.view;
  const pullRequest = pullRequests[key];
  const number = page.list.numbered.indexOf(item) + 1;
  const marks = rowNotes(session, !!tabs[key]?.attachCommand).join(' · ');
  const state = labelInWords(session.label);
  // The mark says what a plain label would, so such a label only fills a second line that would be empty.
  const saysLabel = !hasPlainLabel(session) || (!isOneLine && !detail && !place.where);
  const label = hasEnded ? 'Ended' : saysLabel && rowLabel(session);
  // A command or a path reads from the left, whatever words are in it.
  const isAboutTool = session.status === 'tool' || session.requests.some(({ kind }) => kind === 'tool');
  const detailDirection = isAboutTool ? 'ltr' : textDirection(detail ?? '');

  const labelText = label && <bdi class="label">{label}</bdi>;
  const asides = (
    <>
      {marks && <span class="aside">{marks}</span>}
      {pullRequest && (
        <PullRequestLink pullRequest={pullRequest} onOpen={() => page.leave('openPullRequest', key)} />
      )}
      {place.agentName && <span class="agent">{place.agentName}</span>}
    </>
  );

  function showMenu({ clientX: x, clientY: y }: MouseEvent): void {
    page.change(() => page.list.stayOn(item.id));
    page.leave('showRowMenu', key, { x, y });
  }

  return (
    <li
      {...option}
      class="row"
      aria-description={[label !== state && state, voiceOverDescription(session, pullRequest, now)]
        .filter(Boolean)
        .join(', ')}
      aria-disabled={hasEnded}
      aria-keyshortcuts={number > 0 ? `${isMac ? 'Meta' : 'Control'}+${number}` : undefined}
      data-state={hasEnded ? 'quiet' : colorState(session)}
      data-unread={session.unread}
      data-one-line={isOneLine}
      onContextMenu={showMenu}
    >
      <span class="mark" title={state}>
        <Icon name={groupOf(session)} />
      </span>
      <div class="line">
        <bdi class="title" dir={textDirection(title)} title={title}>
          {title}
        </bdi>
        <span class="qualifier" data-needed={place.needsQualifier}>
          {place.qualifier && <bdi title={place.qualifier}>{place.qualifier}</bdi>}
        </span>
        {isOneLine && labelText}
        {isOneLine && asides}
        <span class="elapsed" aria-hidden="true">
          {showsShortcut && number > 0 ? (
            <span class="digit">{commandInWords(`${number}`, isMac)}</span>
          ) : (
            elapsed(session.since, now)
          )}
        </span>
      </div>
      {!isOneLine && (
        <div class="line">
          {place.where && (
            <bdi class="where" title={cwd} data-leads={!!label || !!detail}>
              {place.where}
            </bdi>
          )}
          {labelText}
          {detail && !hasEnded && session.status === 'permission' ? (
            <RequestDetail
              dir={detailDirection}
              text={detail}
              beside={JSON.stringify([place, label, marks, pullRequest])}
            />
          ) : (
            <bdi class="detail" dir={detailDirection} title={detail ?? undefined}>
              {!hasEnded && detail}
            </bdi>
          )}
          {asides}
        </div>
      )}
      <span
        class="disclosure"
        title="Read (→)"
        onClick={withoutRowClick(() => page.change(() => page.openPane(session)))}
      >
        <Icon name="closed" />
      </span>
    </li>
  );
}

function PullRequestLink({ pullRequest, onOpen }: { pullRequest: PullRequest; onOpen: () => void }): VNode {
  const { number, state, checks } = pullRequest;
  return (
    <span class="pull-request" title={pullRequestInWords(pullRequest)} onClick={withoutRowClick(onOpen)}>
      #{number}
      {state !== 'open' && ` ${state}`}
      {checks && (state === 'open' || state === 'draft') && <Icon name={checks} />}
    </span>
  );
}

const ruler = new OffscreenCanvas(0, 0).getContext('2d');

interface RequestDetailProps {
  text: string;
  /** The other text on the line. When it changes, the request is measured again. */
  beside: string;
  dir: 'ltr' | 'rtl';
}

/** A request, shortened to the room that its row leaves it. */
function RequestDetail({ text, beside, dir }: RequestDetailProps): VNode {
  const line = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const element = line.current;
    if (!element || !ruler) return;
    ruler.font = getComputedStyle(element).font;
    const room = element.clientWidth - 1;
    element.textContent = shortened(text, (candidate) => ruler.measureText(candidate).width <= room);
  }, [text, beside]);
  return <bdi ref={line} class="detail" dir={dir} title={text} />;
}
