import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { readJson, replaceFile } from '../system/files';
import { parseOrSkip } from '../system/lenient';
import { withLock } from '../system/lock';
import { isFromFuture, latest, SessionState, STATE_VERSION, type Fact } from './facts';
import { isOnlyTombstone, mergeFacts } from './merge';
import { ourPath } from './paths';

export const STATE_FILE_NAME = /\.json$/;

const stateFileOf = (id: string): string => path.join(ourPath('sessions'), `${id}.json`);

export const tombstoneOf = (id: string): string => path.join(ourPath('tombstones'), `${id}.json`);

/** Undefined when the file is missing, corrupt or of another version. */
export const readState = (file: string): SessionState | undefined =>
  parseOrSkip(SessionState, readJson(file));

/** Merges facts into a session's file. An `end` that nothing follows leaves only a tombstone. */
export function recordFacts(id: string, news: readonly Fact[]): Promise<void> {
  const file = stateFileOf(id);
  return withLock(file, () => {
    const known = [...factsIn(file), ...factsIn(tombstoneOf(id))];
    const facts = mergeFacts(
      known.filter((fact) => !isFromFuture(fact, Date.now())),
      news,
    );
    if (isOnlyTombstone(facts)) fs.rmSync(file, { force: true });
    else write(file, id, facts);

    const end = latest(facts, 'end');
    if (end && news.includes(end)) write(tombstoneOf(id), id, [end]);
  });
}

/** Notes that the user went to a session, so that it is no longer unread. */
export const recordVisit = (id: string): Promise<void> =>
  recordFacts(id, [{ kind: 'visit', at: Date.now() }]);

const NewerState = v.object({ version: v.pipe(v.number(), v.gtValue(STATE_VERSION)) });

function factsIn(file: string): Fact[] {
  const json = readJson(file);
  if (v.is(NewerState, json)) throw new Error(`${file} is from a newer ccperch and was left alone`);
  return parseOrSkip(SessionState, json)?.facts ?? [];
}

function write(file: string, id: string, facts: Fact[]): void {
  replaceFile(file, `${JSON.stringify({ version: STATE_VERSION, id, facts } satisfies SessionState)}\n`);
}
