// Deletes the unmasked text of requests that have closed, in case neither the app nor a ccperch command is running to
// do that. The facts, which are the entries in a session's state file, show which have closed.
import { readRecord } from '../agents/claude/formats/registry';
import { all, isAbout, latest, STALE_MS, type Fact, type FactOf } from '../agents/claude/store/facts';
import { mergeFacts } from '../agents/claude/store/merge';
import { deleteRequests, readRequest } from '../agents/claude/store/request-file';
import { readState, stateFileOf } from '../agents/claude/store/state-file';
import { hasClosed, REQUEST_SETTLES_MS, STILL_OPEN, type Signs } from '../model/closing';
import { whereIs } from '../system/pid-domain';
import { pidExists } from '../system/processes';

/** This writes nothing, so it works on a full disk. Call it before recording `newFacts`. */
export function deleteClosedRequests(sessionId: string, newFacts: readonly Fact[]): void {
  const endedAt = (latest(newFacts, 'stop') ?? latest(newFacts, 'end'))?.at ?? 0;
  deleteRequests(({ token, pid, writtenAt }) => {
    const stored = readRequest({ token, pid });
    const recorded = (stored && readState(stateFileOf(stored.sessionId))?.facts) ?? [];
    const facts = stored?.sessionId === sessionId ? mergeFacts(recorded, newFacts) : recorded;
    const request = all(facts, 'request').find((fact) => fact.token === token);
    if (request) return hasClosed(request.at, signsOf(request, facts), Date.now());
    // The request has no fact. Either the fact was dropped when its turn or session ended, or its hook has yet to write
    // it.
    const isOver = stored?.sessionId === sessionId && writtenAt < endedAt;
    return isOver || Math.abs(Date.now() - writtenAt) > REQUEST_SETTLES_MS;
  });
}

function signsOf(request: FactOf<'request'>, sessionFacts: Fact[]): Signs {
  const facts = sessionFacts.filter((fact) => isAbout(request.pid, fact));
  const origin = latest(facts, 'origin');
  const { pid, configDir } = origin ?? {};
  const { status, statusUpdatedAt = 0 } = (pid && configDir ? readRecord(configDir, pid) : undefined) ?? {};

  const later = facts.filter(({ at }) => at > request.at);
  const result = all(later, 'result').find(({ key, id }) => key === request.key || id === request.tool);
  // Where the registry has a status, a prompt may be one that was queued behind the dialog. So a later prompt closes
  // the request only if there is no status.
  const nextTurn =
    status || request.agent ? undefined : later.find(({ kind }) => kind === 'prompt' || kind === 'interrupt');
  const staleAt = !status && Date.now() > request.at + STALE_MS ? request.at + STALE_MS : STILL_OPEN;
  return {
    isProcessGone: origin?.pid !== undefined && whereIs(origin) === 'here' && !pidExists(origin.pid),
    movedOnAt: (result ?? nextTurn)?.at ?? staleAt,
    status: status ? { isWaiting: status === 'waiting', since: statusUpdatedAt } : undefined,
  };
}
