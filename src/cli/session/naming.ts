// Finds the session that a word on the command line means.
import type { Snapshot } from '../../model/snapshot';
import { printable } from '../../model/text';
import { shortId } from '../../model/wording';
import { CCPERCH } from '../command-name';

interface Nameable {
  id: string;
  title: string;
  project: string;
  host: string | null;
}

const inWords = ({ id, title, project, host }: Nameable): string =>
  printable(
    `${shortId({ id })} ${title}${title === project ? '' : ` (${project})`}${host ? ` on ${host}` : ''}`,
  );

export const listInWords = (sessions: readonly Nameable[]): string => sessions.map(inWords).join('; ');

type Test = (candidate: Nameable, name: string) => boolean;

const folded = (text: string): string => text.normalize().toLowerCase();
const namesOf = ({ title, project }: Nameable): string[] => [title, project].map(folded);

const isId: Test = ({ id }, name) => id === name;
const isWholeName: Test = (candidate, name) => namesOf(candidate).includes(folded(name));
const isShortId: Test = (candidate, name) => shortId(candidate) === name;
const isStartOfId: Test = ({ id }, name) => id.startsWith(name);
const isPartOfName: Test = (candidate, name) =>
  namesOf(candidate).some((text) => text.includes(folded(name)));

/** The ways in which a name can match, from the best to the worst. */
const TESTS = [isId, isWholeName, isShortId, isStartOfId, isPartOfName];

/** `box:shop` also means `shop` among the sessions on `box`. */
const passes = (test: Test, candidate: Nameable, name: string): boolean =>
  test(candidate, name) ||
  (candidate.host !== null &&
    name.startsWith(`${candidate.host}:`) &&
    test(candidate, name.slice(candidate.host.length + 1).trim()));

const bestTest = (candidates: readonly Nameable[], name: string): Test | undefined =>
  TESTS.find((test) => candidates.some((candidate) => passes(test, candidate, name)));

/** The sessions that fit the name best. */
export function matching<T extends Nameable>(candidates: readonly T[], name: string): T[] {
  const test = bestTest(candidates, name);
  return candidates.filter((candidate) => test && passes(test, candidate, name));
}

/** A word such as `db` can be the start of an ID by chance. A folder or a host's session of that name is then preferred. */
export const isOnlyStartOfId = (candidates: readonly Nameable[], name: string): boolean =>
  bestTest(candidates, name) === isStartOfId;

/** Throws unless the name fits exactly one. Two processes that share an id count as one session. */
export function named<T extends Nameable>(candidates: readonly T[], name: string): T {
  const found = matching(candidates, name);
  const [first] = found;
  if (!first)
    throw new Error(
      `No session has the ID ${name}, or that in its title or project. ${CCPERCH} status lists the sessions.`,
    );
  if (found.some(({ id }) => id !== first.id))
    throw new Error(`${name} fits several sessions: ${listInWords(found)}`);
  return first;
}

export const hasSessionNamed =
  (name: string) =>
  ({ sessions }: Snapshot): boolean =>
    matching(sessions, name).length > 0;
