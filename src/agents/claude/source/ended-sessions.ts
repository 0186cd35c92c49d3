// Finds the sessions that were cut off by a crash, a closed terminal or a reboot, and that can be resumed. It reads
// three kinds of file: Claude Code's registry record of a process; our state file, which lists facts (things that a
// hook noted about the session); and our tombstone, which replaces the state file when the session ends.
import path from 'node:path';
import { buildEndedRow } from '../../../model/build-row';
import type { EndedRow } from '../../../model/row';
import { REMEMBERED_MS, MOST_ENDED, stateOf } from '../../../model/session';
import { statOf } from '../../../system/files';
import { isScripted, stateInRegistry, type RegistryEntry } from '../formats/registry';
import { EMPTY_TRANSCRIPT } from '../formats/transcript';
import { CLAUDE } from '../program';
import { latest, isToolStep, type Fact } from '../store/facts';
import type { Evidence } from './evidence';
import { placeOf, restrictionsOf, transcriptPathOf, titleOf } from './identity';
import { isSession, runsOf } from './live-sessions';
import type { ClaudeRow } from './rows';

interface SessionEnding {
  id: string;
  at: number;
  /** True when a crash, a closed terminal or a reboot ended the session. */
  isCutOff: boolean;
  facts: readonly Fact[];
  entry?: RegistryEntry;
}

/** The files that a session leaves are all written within this time of its end. */
const SETTLES_MS = 2000;

const wasScripted = ({ entry, facts }: SessionEnding): boolean =>
  isScripted(entry?.entrypoint ?? latest(facts, 'origin')?.entrypoint);

/** Finds how each session ended. If a session left several kinds of file behind, the newest decides. */
function findEndings({ states, tombstones, entries, isAlive }: Evidence): SessionEnding[] {
  const byId = new Map<string, SessionEnding>();
  const consider = (ending: SessionEnding, lastWrittenAt = ending.at): void => {
    const known = byId.get(ending.id);
    // A script that was never prompted, such as `claude --resume` with no terminal, has not resumed anything, so its
    // ending does not replace that of an interactive run.
    const changedNothing = wasScripted(ending) && !latest(ending.facts, 'prompt');
    if (!known || (known.at <= lastWrittenAt && (!changedNothing || wasScripted(known))))
      byId.set(ending.id, ending);
  };

  for (const entry of entries.filter((entry) => isSession(entry) && isAlive(entry) === false)) {
    consider({ id: entry.sessionId, at: entry.since, isCutOff: true, facts: [], entry });
  }
  for (const { id, facts, identity } of states.flatMap(runsOf)) {
    if (!identity || isAlive(identity) !== false) continue;
    const known = byId.get(id);
    const entry = known?.entry?.pid === identity.pid ? known.entry : undefined;
    consider({ id, at: Math.max(known?.at ?? 0, facts.at(-1)?.at ?? 0), isCutOff: true, facts, entry });
  }
  for (const { id, facts } of tombstones) {
    const end = latest(facts, 'end');
    if (end) consider({ id, at: end.at, isCutOff: end.isCutOff === true, facts }, end.at + SETTLES_MS);
  }
  // A session that was resumed on another machine leaves its old registry record here, so such sessions are dropped. If
  // a session has both a state file and a tombstone, the state file says where it ran last.
  const files = new Map([...tombstones, ...states].map((file) => [file.id, file]));
  return [...byId.values()].filter(({ id }) => !files.get(id)?.isElsewhere);
}

/**
 * Builds an ended session's row. It is called at each update, because the project's name is read from the checkout in
 * the background and can arrive later.
 */
type RowBuilder = (evidence: Evidence) => EndedRow;

export class EndedSessions {
  /**
   * The last row and the end time of each session that ended while we watched. Only attended sessions count: those that
   * a person uses, as opposed to a script.
   */
  private readonly seenToEnd = new Map<string, { row: ClaudeRow; at: number }>();
  private rowBuilders = new Map<string, RowBuilder | undefined>();

  constructor(private readonly onProcessDied: (row: ClaudeRow, at: number) => void) {}

  list(
    evidence: Evidence,
    before: readonly ClaudeRow[],
    rows: readonly ClaudeRow[],
    now: number,
  ): EndedRow[] {
    const liveIds = new Set(rows.map(({ session }) => session.id));
    const gone = before.filter(({ session }) => session.attended && !liveIds.has(session.id));
    for (const row of gone) this.seenToEnd.set(row.session.id, { row, at: now });

    const cutOff = findEndings(evidence)
      .filter((ending) => ending.isCutOff && !liveIds.has(ending.id))
      .filter((ending) => !wasScripted(ending) || this.seenToEnd.has(ending.id))
      .map((ending) => ({ ...ending, at: Math.max(ending.at, this.seenToEnd.get(ending.id)?.at ?? 0) }))
      .filter(({ at }) => now - at < REMEMBERED_MS)
      .sort((a, b) => b.at - a.at);
    for (const row of gone) {
      const facts = cutOff.find(({ id }) => id === row.session.id)?.facts ?? [];
      if (facts.length > 0 && !latest(facts, 'end')) this.onProcessDied(row, now);
    }
    // A session's files can change one after the other, so the last row is kept for a moment in any case.
    for (const [id, { at }] of this.seenToEnd) {
      if (now - at > SETTLES_MS && !cutOff.some((ending) => ending.id === id)) this.seenToEnd.delete(id);
    }
    return this.describeNewest(cutOff, evidence);
  }

  /** Each session is described only once, because that reads its transcript. */
  private describeNewest(cutOff: readonly SessionEnding[], evidence: Evidence): EndedRow[] {
    const [known, ended] = [this.rowBuilders, [] as EndedRow[]];
    this.rowBuilders = new Map();
    for (const ending of cutOff) {
      const buildRow = known.has(ending.id) ? known.get(ending.id) : this.describe(ending, evidence);
      this.rowBuilders.set(ending.id, buildRow);
      if (buildRow && ended.push(buildRow(evidence)) === MOST_ENDED) break;
    }
    return ended;
  }

  /**
   * Returns undefined for a session with no conversation to resume. It does so for a teammate too, because the session
   * that leads the team starts and ends its teammates.
   */
  private describe(ending: SessionEnding, evidence: Evidence): RowBuilder | undefined {
    const last = this.seenToEnd.get(ending.id)?.row;
    const file = transcriptPathOf(ending);
    if (file && !hasConversation(file, ending)) return undefined;
    const transcript = last?.transcript ?? (file ? evidence.transcriptAt(file) : EMPTY_TRANSCRIPT);
    if (transcript.team) return undefined;
    const { cwd, configDir } = last?.place ?? placeOf({ ...ending, key: ending.id });
    return ({ checkoutOf }) =>
      buildEndedRow({
        agent: CLAUDE,
        id: ending.id,
        title: last?.session.title ?? titleOf(ending, transcript),
        repository: last?.session.project ?? checkoutOf(cwd).repository,
        cwd,
        endedAt: ending.at,
        configDir,
        restrictions: restrictionsOf(ending),
        wasInTurn: last !== undefined && ['thinking', 'permission'].includes(stateOf(last.session)),
      });
  }
}

/**
 * Claude Code creates the transcript at the first message, so a session has a conversation if that file exists. If we
 * can't see the transcript's folder, as with a container, we look for any sign that a turn has run.
 */
function hasConversation(file: string, { facts, entry }: SessionEnding): boolean {
  if (statOf(path.dirname(file))) return statOf(file) !== undefined;
  const isInTurn = entry !== undefined && ['working', 'waiting'].includes(stateInRegistry(entry) ?? '');
  return isInTurn || facts.some((fact) => fact.kind === 'prompt' || fact.kind === 'stop' || isToolStep(fact));
}
