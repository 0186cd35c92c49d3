// `mute` and `unmute`.
import fs from 'node:fs';
import path from 'node:path';
import { ruleFor, ruleInWords, type Rule } from '../../model/rule';
import type { Row } from '../../model/row';
import type { Session } from '../../model/session';
import type { Snapshot } from '../../model/snapshot';
import type { Monitor } from '../../monitor/monitor';
import { addRule, removeRule, rulesOn } from '../../monitor/rule-actions';
import { isMute, isWithin } from '../../monitor/rules';
import { refuseRootInOthersFolders } from '../../settings/ownership';
import { readPreferences } from '../../settings/preferences-file';
import { statOf } from '../../system/files';
import { UsageError } from '../command';
import { say } from '../output';
import { withSessionsFor } from './lookup';
import { isOnlyStartOfId, matching, named } from './naming';

/** A path is always a folder. A bare word is one only when it names no session. */
function folderMeantBy(target: string, sessions: readonly Session[]): string | undefined {
  const isPath = /^\.\.?$|^\.{0,2}\//.test(target);
  const isFolder = statOf(target)?.isDirectory() === true;
  const namesSession = matching(sessions, target).length > 0 && !isOnlyStartOfId(sessions, target);
  if (!isPath && !(isFolder && (target.includes('/') || !namesSession))) return undefined;
  // An agent reports its folder with links resolved, so the rule must name the folder in the same way.
  return isFolder ? fs.realpathSync(target) : path.resolve(target);
}

/** No host is asked about a folder, or about a session that `alsoKnown` holds. */
const hasTarget =
  (target: string, alsoKnown: ReturnType<typeof mutedByName> = []) =>
  ({ sessions }: Snapshot): boolean =>
    folderMeantBy(target, sessions) !== undefined || matching([...sessions, ...alsoKnown], target).length > 0;

function rowNamed(monitor: Monitor, name: string): Row {
  const found = monitor.find(named(monitor.snapshot.sessions, name).key);
  if (!found) throw new Error('That session has ended.');
  return found.row;
}

export function mute(target: string, flags: { turn?: true }): Promise<void> {
  if (!target) throw new UsageError('Name a session or a folder');
  refuseRootInOthersFolders([]);
  return withSessionsFor(target, hasTarget(target), async (monitor) => {
    const { sessions } = monitor.snapshot;
    const folder = folderMeantBy(target, sessions);
    if (folder && flags.turn) throw new UsageError('--turn is for a session, not a folder');
    const rule: Rule = folder
      ? { kind: 'mute-folder', host: null, folder }
      : ruleFor(flags.turn ? 'mute-turn' : 'mute-session', rowNamed(monitor, target), Date.now());
    await addRule(monitor, rule);
    say(`Added the rule: ${ruleInWords(rule)}.`);
  });
}

export function unmute(target: string): Promise<void> {
  if (!target) throw new UsageError('Name a session or a folder');
  refuseRootInOthersFolders([]);
  const mutes = readPreferences().rules.filter(isMute);
  return withSessionsFor(target, hasTarget(target, mutedByName(mutes)), async (monitor) => {
    const folder = folderMeantBy(target, monitor.snapshot.sessions);
    const session = folder ? undefined : sessionToUnmute(monitor, mutes, target);
    const key = monitor.snapshot.sessions.find(({ id }) => id === session?.id)?.key ?? '';
    const ids = [session?.id, ...(monitor.find(key)?.row.formerIds ?? [])];
    const removed = mutes.filter((rule) =>
      'folder' in rule
        ? rule.folder === folder && !rule.host
        : ids.includes(rule.sessionId) && rule.host === session?.host,
    );
    for (const rule of removed) {
      await removeRule(monitor, rule);
      say(`Removed the rule: ${ruleInWords(rule)}.`);
    }

    const [left] = folder
      ? mutes.filter(
          (rule) =>
            !removed.includes(rule) && 'folder' in rule && !rule.host && isWithin(rule.folder, folder),
        )
      : rulesOn(monitor, key).filter(isMute);
    if (left) throw new Error(`It stays muted by the rule: ${ruleInWords(left)}. Unmute that folder.`);
    if (removed.length === 0) say('It was not muted.');
  });
}

function sessionToUnmute(monitor: Monitor, mutes: Rule[], name: string): { id: string; host: string | null } {
  const { sessions } = monitor.snapshot;
  // After /clear a rule names a former id of a listed session, and must not pass for a second session.
  const formerIds = sessions.flatMap(({ key }) => monitor.find(key)?.row.formerIds ?? []);
  const unlisted = mutedByName(mutes).filter(({ id }) => !formerIds.includes(id));
  const candidates = [...sessions, ...unlisted];
  return named(matching(candidates, name).length > 0 ? candidates : mutedByName(mutes), name);
}

/** A session can be unmuted after it has ended. */
const mutedByName = (mutes: Rule[]): { id: string; title: string; project: string; host: string | null }[] =>
  mutes.flatMap((rule) =>
    'folder' in rule ? [] : [{ id: rule.sessionId, title: rule.name, project: rule.name, host: rule.host }],
  );
