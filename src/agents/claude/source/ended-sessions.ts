// The sessions that were cut off, and can be resumed.
import path from 'node:path';
import { buildEndedRow } from '../../../model/build-row';
import type { EndedRow } from '../../../model/row';
import { REMEMBERED_MS, MOST_ENDED, stateOf } from '../../../model/session';
import { statOf } from '../../../system/files';
import { stateInRegistry } from '../formats/registry-entry';
import { EMPTY_TRANSCRIPT } from '../formats/transcript';
import { CLAUDE } from '../program';
import { isToolStep, latest } from '../store/facts';
import type { Evidence } from './evidence';
import { placeOf, restrictionsOf, transcriptPathOf, titleOf } from './identity';
import { lastNewsIn, SETTLES_MS, wasScripted, type LastNews } from './last-news';
import type { ClaudeRow } from './rows';

/** A project's name comes from its checkout, which is read in the background and so can arrive later. */
type Description = (evidence: Evidence) => EndedRow;

export class EndedSessions {
  /** The last row of each attended session that this monitor saw go, and when. */
  private readonly witnessed = new Map<string, { row: ClaudeRow; at: number }>();
  private described = new Map<string, Description | undefined>();

  constructor(private readonly onLoss: (row: ClaudeRow, at: number) => void) {}

  list(
    evidence: Evidence,
    before: readonly ClaudeRow[],
    rows: readonly ClaudeRow[],
    now: number,
  ): EndedRow[] {
    const liveIds = new Set(rows.map(({ session }) => session.id));
    const gone = before.filter(({ session }) => session.attended && !liveIds.has(session.id));
    for (const row of gone) this.witnessed.set(row.session.id, { row, at: now });

    const cutOff = lastNewsIn(evidence)
      .filter((news) => news.isCutOff && !liveIds.has(news.id))
      .filter((news) => !wasScripted(news) || this.witnessed.has(news.id))
      .map((news) => ({ ...news, at: Math.max(news.at, this.witnessed.get(news.id)?.at ?? 0) }))
      .filter(({ at }) => now - at < REMEMBERED_MS)
      .sort((a, b) => b.at - a.at);
    for (const row of gone) {
      const facts = cutOff.find(({ id }) => id === row.session.id)?.facts ?? [];
      if (facts.length > 0 && !latest(facts, 'end')) this.onLoss(row, now);
    }
    // A session's files can change one after the other, so the last row is kept for a moment in any case.
    for (const [id, { at }] of this.witnessed) {
      if (now - at > SETTLES_MS && !cutOff.some((news) => news.id === id)) this.witnessed.delete(id);
    }
    return this.describeNewest(cutOff, evidence);
  }

  /** Each is described once, since that reads its transcript. */
  private describeNewest(cutOff: readonly LastNews[], evidence: Evidence): EndedRow[] {
    const [known, ended] = [this.described, [] as EndedRow[]];
    this.described = new Map();
    for (const news of cutOff) {
      const description = known.has(news.id) ? known.get(news.id) : this.describe(news, evidence);
      this.described.set(news.id, description);
      if (description && ended.push(description(evidence)) === MOST_ENDED) break;
    }
    return ended;
  }

  /** Undefined for one with no conversation to resume, and for a teammate, which its lead starts and ends. */
  private describe(news: LastNews, evidence: Evidence): Description | undefined {
    const last = this.witnessed.get(news.id)?.row;
    const file = transcriptPathOf(news);
    if (file && !hasConversation(file, news)) return undefined;
    const transcript = last?.transcript ?? (file ? evidence.transcriptAt(file) : EMPTY_TRANSCRIPT);
    if (transcript.team) return undefined;
    const { cwd, configDir } = last?.place ?? placeOf({ ...news, key: news.id });
    return ({ checkoutOf }) =>
      buildEndedRow({
        agent: CLAUDE,
        id: news.id,
        title: last?.session.title ?? titleOf(news, transcript),
        repository: last?.session.project ?? checkoutOf(cwd).repository,
        cwd,
        endedAt: news.at,
        configDir,
        restrictions: restrictionsOf(news),
        wasInTurn: last !== undefined && ['thinking', 'permission'].includes(stateOf(last.session)),
      });
  }
}

/** A transcript appears with the first message. Where its folder can't be seen, as in a container, a turn is proof. */
function hasConversation(file: string, { facts, entry }: LastNews): boolean {
  if (statOf(path.dirname(file))) return statOf(file) !== undefined;
  const isInTurn = entry !== undefined && ['working', 'waiting'].includes(stateInRegistry(entry) ?? '');
  return isInTurn || facts.some((fact) => fact.kind === 'prompt' || fact.kind === 'stop' || isToolStep(fact));
}
