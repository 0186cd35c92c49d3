import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { SessionId } from '../model/ids';
import { readJson, replaceFile } from '../system/files';
import { parseOrSkip } from '../system/lenient';
import { withLock } from '../system/lock';
import { pidExists } from '../system/processes';
import { all, Fact, isFromFuture, latest, STATE_VERSION, type SessionState } from './facts';
import { isOnlyTombstone, mergeFacts } from './merge';
import { ourPath } from './paths';

export const STATE_FILE_NAME = /\.json$/;

const StateFile = v.object({ version: v.literal(STATE_VERSION), id: SessionId, facts: v.array(v.unknown()) });
const NewerStateFile = v.object({ version: v.pipe(v.number(), v.gtValue(STATE_VERSION)) });

export const stateFileOf = (id: string): string => path.join(ourPath('sessions'), `${id}.json`);

export const tombstoneOf = (id: string): string => path.join(ourPath('tombstones'), `${id}.json`);

/** Undefined when the file is missing, corrupt or of another version. */
export const readState = (file: string): SessionState | undefined => parseState(readJson(file));

/** `unknown` holds the facts that this release can't read, which a later one may have written. */
function parseState(json: unknown): (SessionState & { unknown: unknown[] }) | undefined {
  const stored = parseOrSkip(StateFile, json);
  if (!stored) return undefined;
  const parsed = stored.facts.map((fact) => parseOrSkip(Fact, fact));
  const facts = withProcesses(parsed.filter((fact) => fact !== undefined));
  return { id: stored.id, facts, unknown: stored.facts.filter((_, index) => !parsed[index]) };
}

/** The first release named the process only in a file's one origin. */
function withProcesses(facts: Fact[]): Fact[] {
  const [origin, ...others] = all(facts, 'origin');
  if (!origin?.pid || others.length > 0) return facts;
  return facts.map((fact) => (fact.pid || fact.kind === 'end' ? fact : { ...fact, pid: origin.pid }));
}

/** Merges facts into a session's file. An `end` that nothing follows leaves only a tombstone. */
export function recordFacts(id: string, news: readonly Fact[]): Promise<void> {
  const file = stateFileOf(id);
  return withLock(file, () => {
    const [state, tombstone] = [readForUpdate(file), readForUpdate(tombstoneOf(id))];
    const known = [...withoutPredecessors(state?.facts ?? [], news), ...all(tombstone?.facts ?? [], 'end')];
    const facts = mergeFacts(
      known.filter((fact) => !isFromFuture(fact, Date.now())),
      news,
    );

    // The tombstone comes first, so that no reader sees a session that has neither file.
    const end = latest(news, 'end');
    if (end && facts.includes(end))
      write(tombstoneOf(id), id, [...(end.isCutOff ? all(known, 'prompt') : []), ...news]);
    if (isOnlyTombstone(facts)) fs.rmSync(file, { force: true });
    else write(file, id, [...facts, ...(state?.unknown ?? [])]);
  });
}

/** A process that resumes a session takes over from those that have died. */
function withoutPredecessors(facts: Fact[], news: readonly Fact[]): Fact[] {
  const [writer] = news;
  const predecessors = all(facts, 'origin').filter(
    ({ pid, at }) => writer?.pid && pid && pid !== writer.pid && at < writer.at && !pidExists(pid),
  );
  return facts.filter((fact) => !predecessors.some(({ pid }) => pid === fact.pid));
}

function readForUpdate(file: string): ReturnType<typeof parseState> {
  const json = readJson(file);
  if (v.is(NewerStateFile, json)) throw new Error(`${file} is from a newer ccperch and was left alone`);
  return parseState(json);
}

function write(file: string, id: string, facts: readonly unknown[]): void {
  replaceFile(file, `${JSON.stringify({ version: STATE_VERSION, id, facts })}\n`);
}
