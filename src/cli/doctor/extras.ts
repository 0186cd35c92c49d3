// The parts that ccperch works without: the mod, answering and replying. None is ever a fault.
import { runningSessions } from '../../agents/claude/formats/version';
import { plural } from '../../model/text';
import { readReport } from '../../agents/claude/store/mod-report';
import { readChoices } from '../../settings/accounts';
import { modFolderOf, modStateIn } from '../../agents/claude/install/mod-folder';
import { CCPERCH } from '../command-name';
import { note, ok, reported, type Finding } from './finding';
import { FOLDERS } from '../../agents/claude/store/folders';

export function checkMod(configDirs: readonly string[]): Finding[] {
  if (!readChoices().mod)
    return [
      reported(ok('The mod is off', `To see usage limits and cost, run: ${CCPERCH} install --mod`), 'off'),
    ];
  return configDirs.map(checkModIn);
}

function checkModIn(configDir: string): Finding {
  const [folder, state] = [modFolderOf(configDir), modStateIn(configDir)];
  const install = `${CCPERCH} install --mod`;
  if (state === 'foreign')
    return reported(
      note(`The mod is not reporting: ${folder} is something else`, `Move that away, then run: ${install}`),
      'its place is taken',
    );
  if (state === 'absent')
    return reported(note(`The mod is not reporting: ${folder} is missing`, `Run: ${install}`), 'missing');

  const sessions = runningSessions([configDir]);
  const reporting = sessions.filter(({ sessionId }) => readReport(FOLDERS.reports.file(`${sessionId}.json`)));
  const share = `${reporting.length} of ${plural(sessions.length, 'session')}`;
  const summary = `reporting in ${share}`;
  if (sessions.length === 0)
    return reported(ok(`The mod is in ${folder}, with no session running to report on`), summary);
  if (reporting.length > 0) return reported(ok(`The mod is reporting from ${folder}, in ${share}`), summary);
  const cure =
    'Type /reload-plugins in a session, or start a new one. Claude Code loads no mods before 2.1.287, or where they are switched off.';
  return reported(note(`The mod is in ${folder}, but is not reporting`, cure), summary);
}

export function checkAnswering(): Finding {
  const cure = `To answer requests from ccperch, run: ${CCPERCH} install --answers`;
  return reported(readChoices().answers ? ok('Answering is on') : ok('Answering is off', cure));
}

export function checkReplies(): Finding {
  const cure = `To reply from ccperch, run: ${CCPERCH} install --replies`;
  return reported(readChoices().replies ? ok('Replying is on') : ok('Replying is off', cure));
}
