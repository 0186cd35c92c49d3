// Decides what one session is doing. The rules are in docs/how-it-works.md. `entry` is the session's record in Claude
// Code's registry, and `timeline` is what hooks and transcripts show.
import { thinking, usingTool } from '../../../model/activity';
import { hasDialogOpen, stateInRegistry, type RegistryEntry } from '../formats/registry';
import { isToolStep } from '../store/facts';
import { HANDOVER_MS, type Activity } from './activity';
import { awaitLabel, callCaption, waitLabel } from './captions';
import { betweenTurns } from './between-turns';
import type { Timeline } from './timeline';
import { unexplainedWait, waitingAt, waitingByRegistry, type HasStoredText } from './waiting';

export function activityOf(
  timeline: Timeline,
  entry: RegistryEntry | undefined,
  hasStoredText: HasStoredText,
  now: number,
): Activity {
  const state = entry && stateInRegistry(entry);
  if (!entry || !state) return byHooksAlone(timeline, entry?.since ?? timeline.turnBegan, now);
  if (state === 'working') return working(timeline, entry.since);
  if (state === 'idle') {
    // The session that leads a team is idle for up to a second before it picks up a teammate's message. It is shown as
    // working during that handover, so that it does not seem to be done.
    const handover = leadsTeam(timeline) ? duringHandover(timeline, now) : undefined;
    return ownDialog(timeline, entry) ?? handover ?? betweenTurns(timeline, entry.since, entry);
  }
  return waitingByRegistry(timeline.requests, entry, hasStoredText);
}

/**
 * The registry looks the same for a menu that the user opened and a dialog that Claude Code opened. Only the dialog
 * fires a Notification hook, so the session counts as waiting only if one has fired since.
 */
function ownDialog({ lastNotice }: Timeline, entry: RegistryEntry): Activity | undefined {
  if (!hasDialogOpen(entry) || !lastNotice || lastNotice.at < (entry.statusUpdatedAt ?? entry.since))
    return undefined;
  return unexplainedWait(entry.since, lastNotice.at, { label: 'Needs input', detail: lastNotice.message });
}

function byHooksAlone(timeline: Timeline, firstSeenAt: number, now: number): Activity {
  const { turn, turnBegan, requests, notice, agents } = timeline;
  if (requests[0]) return waitingAt(requests, requests[0].at);
  if (notice)
    return unexplainedWait(notice.at, notice.at, { label: waitLabel(notice.type), detail: notice.message });

  if (isInTurn(timeline) || agents.length > 0) return working(timeline, turnBegan);
  return duringHandover(timeline, now) ?? betweenTurns(timeline, turn?.at ?? firstSeenAt);
}

function duringHandover(timeline: Timeline, now: number): Activity | undefined {
  const reviewAt = (timeline.handedOverAt ?? -Infinity) + HANDOVER_MS;
  return now < reviewAt ? { ...working(timeline, timeline.turnBegan), reviewAt } : undefined;
}

const leadsTeam = ({ turn }: Timeline): boolean => turn?.kind === 'stop' && turn.leadsTeam === true;

const isInTurn = ({ turn }: Timeline): boolean =>
  turn !== undefined && (turn.kind === 'prompt' || isToolStep(turn));

function working(timeline: Timeline, since: number): Activity {
  return timeline.call
    ? usingTool(since, callCaption(timeline.call))
    : thinking(since, backgroundLabel(timeline));
}

function backgroundLabel(timeline: Timeline): string | undefined {
  const { turn, agents } = timeline;
  if (turn?.kind === 'stop' && turn.awaits === 'workflow') return awaitLabel(turn.awaits);
  if (leadsTeam(timeline)) return 'Teammates working';
  return !isInTurn(timeline) && agents.length > 0 ? 'Subagents working' : undefined;
}
