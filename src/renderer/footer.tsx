// What stands below the list.
import type { VNode } from 'preact';
import { isNearlySpent, limitsByOwner, shareInWords, type Limit } from '../model/limit';
import { canBeMarkedRead } from '../model/session';
import type { View } from '../model/view';
import { clockTime } from '../model/wording';
import { send } from './bridge';
import { IconButton } from './icons';
import { toggleSettings } from './state/handle-key';
import type { Page } from './state/page';

/** A line has room for this many of an account's limits. Its tooltip has them all. */
const LIMITS_IN_LINE = 2;

export function Footer({ page }: { page: Page }): VNode {
  const { view, list, showsSettings } = page;
  const { snapshot, preferences, version } = view;

  function leftSide(): VNode | string | false {
    if (showsSettings) return `ccperch ${version}`;
    if (list.selected?.type === 'ended') return 'Return copies its resume command';
    return (
      snapshot.sessions.some(canBeMarkedRead) && (
        <button onClick={() => send('markAllRead')}>Mark All as Read</button>
      )
    );
  }

  return (
    <footer>
      <div class="summary">{leftSide()}</div>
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
    </footer>
  );
}

/** The lines above the footer: problems, a pause of the banners, and usage limits. */
export function StatusLines({
  view: { snapshot, preferences, agents },
  now,
}: {
  view: View;
  now: number;
}): VNode | null {
  const limits = snapshot.limits.filter(({ resetsAt }) => resetsAt > now);
  const problems = [...snapshot.problems, ...snapshot.remotes.flatMap(({ problem }) => problem ?? [])];
  const isPaused = now < preferences.pausedUntil;
  if (limits.length === 0 && problems.length === 0 && !isPaused) return null;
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
      {limitsByOwner(limits, agents).map((line) => (
        <LimitsLine key={line.owner} {...line} now={now} />
      ))}
    </div>
  );
}

/** One account's fullest limits. A limit that is nearly spent gets the line to itself, with the time when it resets. */
function LimitsLine({ owner, limits, now }: { owner: string; limits: Limit[]; now: number }): VNode {
  const withReset = (limit: Limit): string =>
    `${shareInWords(limit)}, resets ${clockTime(limit.resetsAt, now)}`;
  const fullest = limits.toSorted((a, b) => b.percentUsed - a.percentUsed).slice(0, LIMITS_IN_LINE);
  const nearlySpent = fullest.find(isNearlySpent);
  const shares = limits.filter((limit) => fullest.includes(limit)).map(shareInWords);
  return (
    <p class="limits" title={[owner, ...limits.map(withReset)].join('\n')}>
      <bdi class="owner">{owner}</bdi>
      <span data-nearly-spent={!!nearlySpent}>
        {nearlySpent ? withReset(nearlySpent) : shares.join(' · ')}
      </span>
    </p>
  );
}
