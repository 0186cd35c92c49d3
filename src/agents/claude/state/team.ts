// In Claude Code's agent teams, one session (the lead) starts others (its teammates). They are separate processes that
// do one piece of work, so only the lead is shown as done.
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

  // Claude Code reports a lead as busy for as long as its teammates live, even when they have all finished. So the
  // teammates' own turns decide whether the lead is done.
  const { turn } = timeline;
  if (activity.status !== 'thinking' || turn?.kind !== 'stop' || !turn.leadsTeam) return activity;
  const teammates = sessions.filter((other) => other.team === `session-${id.slice(0, 8)}`);
  if (teammates.length === 0 || teammates.some((other) => other.timeline.turn?.kind !== 'stop'))
    return activity;

  // If a teammate finished after the lead's last turn, the lead is about to start another turn, so wait for that.
  const lastStopAt = Math.max(...teammates.map((other) => other.activity.since));
  const reviewAt = lastStopAt > turn.at ? lastStopAt + HANDOVER_MS : 0;
  return now < reviewAt ? { ...activity, reviewAt } : betweenTurns(timeline, turn.at);
}
