// Decides what one session is doing. The rules are in docs/how-it-works.md.
import { thinking, usingTool } from '../../../model/activity';
import { hasDialogOpen, stateInRegistry, type RegistryEntry } from '../formats/registry';
import { isToolStep } from '../store/facts';
import { HANDOVER_MS, type Activity } from './activity';
import { awaitLabel, callCaption, waitLabel } from './captions';
import { betweenTurns } from './between-turns';
import type { Timeline } from './timeline';
import { unexplainedWait, waitingAt, waitingByRegistry } from './waiting';

export function activityOf(timeline: Timeline, entry: RegistryEntry | undefined, now: number): Activity {
  const state = entry && stateInRegistry(entry);
  if (!entry || !state) return byHooksAlone(timeline, entry?.since ?? timeline.turnBegan, now);
  if (state === 'working') return working(timeline, entry.since);
  if (state === 'idle') {
    // The record is idle for up to a second before the lead picks up what a teammate has sent.
    const handover = leadsTeam(timeline) ? duringHandover(timeline, now) : undefined;
    return ownDialog(timeline, entry) ?? handover ?? betweenTurns(timeline, entry.since, entry);
  }
  return waitingByRegistry(timeline.requests, entry);
}

/** Claude Code notifies of a dialog that it opened itself, and never of a menu that the user opened. */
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
