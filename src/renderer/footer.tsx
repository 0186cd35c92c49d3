// What stands below the list.
import type { VNode } from 'preact';
import { isNearlySpent, needAccountNames, shareInWords } from '../model/limit';
import { hasUnseenEnding } from '../model/session';
import { choicesFor, type View } from '../model/view';
import { clockTime, countsInWords } from '../model/wording';
import { send } from './bridge';
import { IconButton } from './icons';
import { costsInWords, modelInWords } from './list/row-text';
import { toggleSettings } from './state/handle-key';
import type { ListState } from './state/list-state';
import type { Page } from './state/page';

export function Footer({ page, now }: { page: Page; now: number }): VNode {
  const { view, list, showsSettings } = page;
  const { snapshot, preferences, version } = view;
  const counts = snapshot.sessions.length > 0 ? unbreakable(countsInWords(snapshot)) : 'ccperch';
  const details = showsSettings ? [] : selectedRowDetails(list, view, now);
  return (
    <footer>
      <div class="summary">
        <div class="counts">{showsSettings ? `ccperch ${version}` : counts}</div>
        {details.length > 0 && (
          <div class="details">
            {details.map((detail) => (
              <span key={detail}>{detail}</span>
            ))}
          </div>
        )}
      </div>
      {!showsSettings && snapshot.sessions.some(hasUnseenEnding) && (
        <IconButton icon="allRead" label="Mark All as Read" onClick={() => send('markAllRead')} />
      )}
      <IconButton
        icon="pin"
        label="Keep on screen"
        isOn={preferences.pinned}
        onClick={() => send('setPreferences', { pinned: !preferences.pinned })}
      />
      <IconButton
        icon="settings"
        label="Settings"
        isOn={showsSettings}
        onClick={() => page.change(() => toggleSettings(page))}
      />
      <IconButton icon="quit" label="Quit ccperch" onClick={() => page.leave('quit')} />
    </footer>
  );
}

/** A line may break between two counts, but not after a number. */
const unbreakable = (counts: string): string => counts.replace(/(?<=\d) /g, '\u00a0');

/** The footer's second line. Until the user picks a row, it shows only the cost of the first row. */
function selectedRowDetails({ selected, picked }: ListState, view: View, now: number): string[] {
  if (selected?.type === 'ended') return ['Return copies its resume command'];
  if (selected?.type !== 'session') return [];
  const { session } = selected;
  const needsTerminal =
    choicesFor(session.host, view).answers &&
    session.requests.length > 0 &&
    !session.requests.some(({ answerable }) => answerable);
  if (needsTerminal) return ['Answer in the terminal', ...costsInWords(session, now)];
  return [...costsInWords(session, now), ...(picked ? modelInWords(session) : [])];
}

/** The lines above the footer: problems, a pause of the banners, and usage limits. */
export function StatusLines({
  view: { snapshot, preferences },
  now,
}: {
  view: View;
  now: number;
}): VNode | null {
  const limits = snapshot.limits.filter(({ resetsAt }) => resetsAt > now);
  const accounts = [...new Set(limits.map(({ account }) => account))];
  const problems = [...snapshot.problems, ...snapshot.remotes.flatMap(({ problem }) => problem ?? [])];
  const isPaused = now < preferences.pausedUntil;
  if (accounts.length === 0 && problems.length === 0 && !isPaused) return null;
  return (
    <div class="status-lines">
      {problems.map((problem) => (
        <p key={problem} class="remote-problem" title={problem}>
          {problem}
        </p>
      ))}
      {isPaused && (
        <p>
          Banners are paused until {clockTime(preferences.pausedUntil, now)}.{' '}
          <button class="link" onClick={() => send('setPreferences', { pausedUntil: 0 })}>
            Resume
          </button>
        </p>
      )}
      {accounts.map((account) => (
        <p key={account} class="limits">
          {needAccountNames(limits) && <bdi class="account">{account}</bdi>}
          {limits
            .filter((limit) => limit.account === account)
            .map((limit) => (
              <span key={limit.kind} data-nearly-spent={isNearlySpent(limit)}>
                <b>{shareInWords(limit)}</b> resets {clockTime(limit.resetsAt, now)}
              </span>
            ))}
        </p>
      ))}
    </div>
  );
}
