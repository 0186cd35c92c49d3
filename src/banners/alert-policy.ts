// Decides whether and when one of the monitor's alerts gets a banner. An alert is about a prompt that waits for
// the user, a turn that failed or a turn that finished. `ccperch watch --json` prints every alert without these rules.
import type { Alert } from '../model/alert';
import type { Preferences } from '../model/preferences';
import type { Row } from '../model/row';
import { hasUnseenEnding } from '../model/session';
import type { BannerText } from './banner';

/** A finished turn gets a banner only if the agent worked for at least this long. */
const LONG_TURN_MS = 30_000;
/** How long a prompt's banner is delayed while its terminal tab is in front, if the user has chosen that. */
const HOLD_BACK_MS = 20_000;
const REMIND_AFTER_MS = 3 * 60_000;

/** An alert that, as far as the app knows, still applies. */
export interface OpenAlert {
  alert: Alert;
  receivedAt: number;
  /**
   * `new`: its banner has not been due yet. `announced`: its banner was shown, or skipped because of a pause or
   * because the user opened the session, and a reminder or a withdrawal can follow. `finished`: there is nothing more to do for it.
   */
  stage: 'new' | 'announced' | 'finished';
  /** The user has opened the session from the list since the alert came. */
  wasOpened?: boolean;
  /** The monitor withdrew this prompt because its remote host became unreachable. It may still need a reminder. */
  wasDisconnected?: boolean;
}

export interface AlertDecision {
  stage: OpenAlert['stage'];
  effect?: 'show' | 'remind' | 'withdraw';
  /** When to decide again if nothing else changes. */
  dueAt?: number;
}

/** What a decision depends on, besides the session itself. */
export interface AppState {
  preferences: Preferences;
  /** While the user is in the list, banners are put off. They show afterwards for the sessions that were not opened. */
  listHasKeyboard: boolean;
  now: number;
}

export const isPaused = ({ pausedUntil }: Preferences, now: number): boolean => now < pausedUntil;

/** A session's row, and how long its last turn spent waiting for the user to answer prompts. */
type RowWithWaitTime = Row & { waitedMs: number };

export function decideOnAlert(open: OpenAlert, row: RowWithWaitTime, appState: AppState): AlertDecision {
  const { alertOnPermission, alertOnError, alertOnDone } = appState.preferences;
  if (open.stage === 'finished') return { stage: 'finished' };
  switch (open.alert.kind) {
    case 'permission':
      return alertOnPermission ? decideOnPrompt(open, row, appState) : { stage: 'finished' };
    case 'error':
      return decideOnEndedTurn(open, row, appState, alertOnError);
    case 'done':
      return decideOnEndedTurn(open, row, appState, alertOnDone && isResultNews(row));
  }
}

/**
 * A user who waited for a short turn, or watched a turn end, already knows that it is done. A question holds up the
 * work however short its turn was.
 */
const isResultNews = ({ session, turnBeganAt, waitedMs }: RowWithWaitTime): boolean =>
  session.unread && (session.asks || session.since - turnBeganAt - waitedMs >= LONG_TURN_MS);

/** For a turn that failed or finished. Its banner is withdrawn once the user has seen the session. */
function decideOnEndedTurn(
  { stage, wasOpened }: OpenAlert,
  { session }: Row,
  { preferences, listHasKeyboard, now }: AppState,
  isWanted: boolean,
): AlertDecision {
  const isUnseen = hasUnseenEnding(session);
  if (stage === 'announced') return isUnseen ? { stage } : { stage: 'finished', effect: 'withdraw' };
  if (!isWanted || wasOpened || isPaused(preferences, now)) return { stage: 'finished' };
  if (listHasKeyboard) return { stage: isUnseen ? stage : 'finished' };
  return { stage: isUnseen ? 'announced' : 'finished', effect: 'show' };
}

function decideOnPrompt(
  { receivedAt, stage, wasOpened }: OpenAlert,
  row: Row,
  appState: AppState,
): AlertDecision {
  const { preferences, listHasKeyboard, now } = appState;
  const remindAt = Math.max(receivedAt + REMIND_AFTER_MS, preferences.pausedUntil);
  if (stage === 'announced') {
    if (now < remindAt) return { stage, dueAt: remindAt };
    return listHasKeyboard ? { stage } : { stage: 'finished', effect: 'remind' };
  }

  if (wasOpened || isPaused(preferences, now)) return { stage: 'announced', dueAt: remindAt };
  if (listHasKeyboard) return { stage };
  const isHeldBack = preferences.holdBackInFront && row.isInFront && now < receivedAt + HOLD_BACK_MS;
  if (isHeldBack) return { stage, dueAt: receivedAt + HOLD_BACK_MS };
  // A banner that was put off until its reminder is due stands for both.
  return now < remindAt
    ? { stage: 'announced', effect: 'show', dueAt: remindAt }
    : { stage: 'finished', effect: 'remind' };
}

/** The monitor sends no more messages about a prompt after a disconnection, so look for it in the session's row. */
export function promptStateAfterDisconnection(
  { receivedAt }: OpenAlert,
  row: Row | undefined,
): 'open' | 'unknown' | 'closed' {
  if (row?.session.reachable === false) return 'unknown';
  const isStillOpen = row?.alertCauses.some(({ kind, at }) => kind === 'permission' && at <= receivedAt);
  return isStillOpen ? 'open' : 'closed';
}

export const asReminder = (text: BannerText): BannerText => ({
  ...text,
  subtitle: ['Still waiting', text.subtitle].filter(Boolean).join(' · '),
});
