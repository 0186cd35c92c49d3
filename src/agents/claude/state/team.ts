// A lead and its teammates are separate processes that do one piece of work.
import { IDLE_LABEL } from '../../../model/wording';
import { HANDOVER_MS, type Activity } from './activity';
import { betweenTurns } from './between-turns';
import type { Timeline } from './timeline';

export interface Member {
  id: string;
  /** Set for a teammate. */
  team?: string;
  timeline: Timeline;
  activity: Activity;
}

/**
 * Adjusts a session's activity for its team. A teammate is never shown as done, and the lead is done once all
 * teammates are.
 */
export function activityInTeam(member: Member, sessions: readonly Member[], now: number): Activity {
  const { id, team, timeline, activity } = member;
  if (team)
    return activity.status === 'idle'
      ? { ...activity, label: IDLE_LABEL, asks: false, pausedBy: null, alertCauses: [] }
      : activity;

  // A lead's record stays busy for as long as its teammates live, even when they have all finished.
  const { turn } = timeline;
  if (activity.status !== 'thinking' || turn?.kind !== 'stop' || !turn.leadsTeam) return activity;
  const teammates = sessions.filter((other) => other.team === `session-${id.slice(0, 8)}`);
  if (teammates.length === 0 || teammates.some((other) => other.timeline.turn?.kind !== 'stop'))
    return activity;

  // A teammate that finished after the lead's last turn is about to start another.
  const lastStopAt = Math.max(...teammates.map((other) => other.activity.since));
  const reviewAt = lastStopAt > turn.at ? lastStopAt + HANDOVER_MS : 0;
  return now < reviewAt ? { ...activity, reviewAt } : betweenTurns(timeline, turn.at);
}
