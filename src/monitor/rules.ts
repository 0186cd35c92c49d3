// Applies the user's rules to rows: mutes, and folders whose scripted runs count. A session is `attended` if a person
// uses it, as opposed to a script. A `count-folder` rule treats a folder's scripted runs as attended.
import { isFromFuture } from '../model/clock';
import type { Row } from '../model/row';
import type { Rule } from '../model/rule';
import { isCounted } from '../model/session';

const withoutFinalSlashes = (folder: string): string => folder.replace(/\/+$/, '');

/** The folder itself and each one above it. The root is the empty string. */
const foldersAround = (cwd: string): string[] =>
  cwd.split('/').map((_, index, names) => names.slice(0, index + 1).join('/'));

export const isWithin = (folder: string, cwd: string): boolean =>
  foldersAround(cwd).includes(withoutFinalSlashes(folder));

export const isMute = ({ kind }: Rule): boolean => kind !== 'count-folder';

const subjectKey = (host: string | null, type: 'folder' | 'session', name: string): string =>
  `${host ?? ''}\n${type}\n${name}`;

const subjectOf = (rule: Rule): string =>
  'folder' in rule
    ? subjectKey(rule.host, 'folder', withoutFinalSlashes(rule.folder))
    : subjectKey(rule.host, 'session', rule.sessionId);

/**
 * An index of the rules by session or folder. It is built once for each list of rules, so that an update costs the same
 * however many rules there are.
 */
const indexes = new WeakMap<readonly Rule[], Map<string, Rule[]>>();

function bySubject(rules: readonly Rule[]): Map<string, Rule[]> {
  const known = indexes.get(rules);
  if (known) return known;
  const index = new Map<string, Rule[]>();
  for (const rule of rules) {
    const subject = subjectOf(rule);
    if (!index.get(subject)?.push(rule)) index.set(subject, [rule]);
  }
  indexes.set(rules, index);
  return index;
}

/** An agent's hook and its transcript can date the same prompt up to this far apart. */
const SAME_PROMPT_MS = 2000;

/** The clock may have been set back since the mute, so a turn is the same only if it began when the muted one did. */
function isMutedTurn(rule: Extract<Rule, { kind: 'mute-turn' }>, beganAt: number, now: number): boolean {
  if (isFromFuture(rule, now)) return beganAt === rule.turnBeganAt;
  if (beganAt === rule.turnBeganAt) return true;
  return beganAt <= rule.at && Math.abs(beganAt - (rule.turnBeganAt ?? beganAt)) < SAME_PROMPT_MS;
}

export function rulesThatApply(
  rules: readonly Rule[],
  { session, turnBeganAt, formerIds = [] }: Row,
  now: number,
): Rule[] {
  if (rules.length === 0) return [];
  const { host, id, cwd } = session;
  const folders = foldersAround(cwd).map((folder) => subjectKey(host, 'folder', folder));
  const sessions = [id, ...formerIds].map((each) => subjectKey(host, 'session', each));
  return [...sessions, ...folders]
    .flatMap((subject) => bySubject(rules).get(subject) ?? [])
    .filter((rule) => rule.kind !== 'mute-turn' || isMutedTurn(rule, turnBeganAt, now));
}

export function withRules(row: Row, rules: readonly Rule[], now: number): Row {
  const applying = rulesThatApply(rules, row, now);
  const attended = row.session.attended || !applying.every(isMute);
  const session = {
    ...row.session,
    attended,
    muted: applying.some(isMute),
    unread: attended && row.session.unread,
    asks: attended && row.session.asks,
  };
  return { ...row, session, alertCauses: isCounted(session) ? row.alertCauses : [] };
}
