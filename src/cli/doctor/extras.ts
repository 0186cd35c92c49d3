// The two parts that ccperch works without: the mod, and answering. Neither is ever a fault.
import path from 'node:path';
import { runningSessions } from '../../claude/version';
import { plural } from '../../model/text';
import { readReport } from '../../protocol/mod-report';
import { ourPath } from '../../protocol/paths';
import { readChoices } from '../../settings/installation/accounts';
import { modFolderOf, modStateIn } from '../../settings/installation/mod-folder';
import { CCPERCH } from '../command-name';
import { note, ok, type Finding } from './finding';

export function checkMod(configDirs: readonly string[]): Finding[] {
  if (!readChoices().mod)
    return [ok('The mod is off', `To see usage limits and cost, run: ${CCPERCH} install --mod`)];
  return configDirs.map(checkModIn);
}

function checkModIn(configDir: string): Finding {
  const [folder, state] = [modFolderOf(configDir), modStateIn(configDir)];
  const install = `${CCPERCH} install --mod`;
  if (state === 'foreign')
    return note(
      `The mod is not reporting: ${folder} is something else`,
      `Move that away, then run: ${install}`,
    );
  if (state === 'absent') return note(`The mod is not reporting: ${folder} is missing`, `Run: ${install}`);

  const sessions = runningSessions([configDir]);
  const reporting = sessions.filter(({ sessionId }) =>
    readReport(path.join(ourPath('reports'), `${sessionId}.json`)),
  );
  if (sessions.length === 0) return ok(`The mod is in ${folder}, with no session running to report on`);
  if (reporting.length > 0)
    return ok(
      `The mod is reporting from ${folder}, in ${reporting.length} of ${plural(sessions.length, 'session')}`,
    );
  return note(
    `The mod is in ${folder}, but is not reporting`,
    'Type /reload-plugins in a session, or start a new one. Claude Code loads no mods before 2.1.287, or where they are switched off.',
  );
}

export const checkAnswering = (): Finding =>
  readChoices().answers
    ? ok('Answering is on')
    : ok('Answering is off', `To answer requests from ccperch, run: ${CCPERCH} install --answers`);
