// Checks whether Claude Code will run our hooks and our mod. The list uses a quick check, and `doctor` uses thorough
// ones. The mod is ccperch's plugin inside Claude Code, and an account is one Claude Code config folder. `reported`
// gives a finding the line, free of anything private, that `doctor --report` prints.
import path from 'node:path';
import { fault, note, ok, reported, type Finding, type Findings, type Health } from '../../../model/setup';
import { oneLine, plural, shellWord } from '../../../model/text';
import { shortId } from '../../../model/wording';
import { hooksFile, installedAccounts } from '../../../settings/accounts';
import { parseSettings } from '../../../settings/entries';
import { checkEntries, readAgentChoices } from '../../../settings/plan';
import { readSettingsText } from '../../../settings/settings-file';
import { statOf } from '../../../system/files';
import { currentConfigDir } from '../formats/config-dir';
import { isScripted, readRegistry, recordFiles, registryOf, type RegistryRecord } from '../formats/registry';
import {
  FIRST_WITH_STATUS,
  givesStatus,
  installedVersion,
  oldestOf,
  runningSessions,
} from '../formats/version';
import { FOLDERS } from '../store/folders';
import { hasPipe } from '../store/inbox';
import { readReport } from '../store/mod-report';
import { tombstoneOf } from '../store/state-file';
import { BUNDLE } from './bundle';
import { isHookCurrent, isHookInPlace } from './launcher';
import { managedBan } from './managed-settings';
import { modFolder, modState } from './mod-folder';
import { CLAUDE_INSTALL, oldestInUse, whyTooOld } from './wanted';
import { sendTrialEvent } from '../../../settings/trial-event';

const SLOW_TO_NOTICE = 'ccperch may be slow to notice that you approved or interrupted something.';

export function checkHealth(account: string): Health {
  const entries = checkEntries(CLAUDE_INSTALL, account);
  if (entries.state === 'unreadable') return entries;
  const file = hooksFile(CLAUDE_INSTALL, account);
  const isDisabled = parseSettings(readSettingsText(file)).disableAllHooks === true;
  const whyDisabled = managedBan() ?? (isDisabled ? `disableAllHooks is set in ${file}` : undefined);
  if (whyDisabled) return { state: 'disabled', problem: whyDisabled };
  if (entries.state !== 'ok') return entries;

  const { answers, replies } = readAgentChoices(CLAUDE_INSTALL);
  const hasItsFiles =
    isHookInPlace() && (!answers || statOf(FOLDERS.answers.path)) && (!replies || statOf(FOLDERS.inbox.path));
  return hasItsFiles ? { state: 'ok' } : { state: 'stale', problem: "the hook's files are gone" };
}

/** `ccperch` is how the user runs our command. The mod, answering and replying are optional, so none is ever a fault. */
export async function diagnose(ccperch: string): Promise<Findings> {
  const installed = installedAccounts(CLAUDE_INSTALL);
  const accounts = [...new Set([...installed, currentConfigDir()])];
  const { mod, answers, replies } = readAgentChoices(CLAUDE_INSTALL);
  const toSwitchOn = (purpose: string, name: string): string =>
    `To ${purpose}, run: ${ccperch} install --${name}`;
  const isOn = (what: string): Finding =>
    installed.length > 0 ? ok(`${what} is on`) : note(`${what} is switched on, but needs the hooks`);
  return {
    Version: [checkVersion(await installedVersion(), accounts), ...checkOldSessions(accounts)],
    Hooks: accounts.flatMap((account) => checkHooks(account, ccperch)),
    Registry: accounts.map(checkRegistry),
    Mod: mod
      ? installed.map((account) => checkMod(account, ccperch))
      : [reported(ok('The mod is off', toSwitchOn('see usage limits and cost', 'mod')), 'off')],
    Choices: [
      answers
        ? isOn('Answering')
        : ok('Answering is off', toSwitchOn('answer requests from ccperch', 'answers')),
      replies ? isOn('Replying') : ok('Replying is off', toSwitchOn('reply from ccperch', 'replies')),
    ].map((finding) => reported(finding)),
  };
}

function checkVersion(versionOfCommand: string | undefined, accounts: string[]): Finding {
  const oldest = oldestInUse(versionOfCommand, accounts);
  if (!oldest)
    return reported(
      note('Claude Code was not found', 'To have its version checked, put claude on the PATH.'),
    );
  const problem = whyTooOld(oldest);
  if (problem) return reported(fault(problem), `Claude Code ${oldest} is too old`);
  const hasTwoVersions = versionOfCommand && versionOfCommand !== oldest;
  return reported(
    ok(
      hasTwoVersions
        ? `Claude Code ${versionOfCommand}, and ${oldest} in a session`
        : `Claude Code ${oldest}`,
    ),
  );
}

function checkOldSessions(accounts: string[]): Finding[] {
  return runningSessions(accounts).flatMap(({ version, cwd, pid }) => {
    const release = oldestOf([version]);
    if (!release || givesStatus(release)) return [];
    const tooOld = `Claude Code ${release}, which is too old to report its status`;
    const fix = `${SLOW_TO_NOTICE} Update Claude Code to ${FIRST_WITH_STATUS} or newer, and restart that session.`;
    return reported(
      note(`The session in ${cwd} (process ${pid}) runs ${tooOld}`, fix),
      `a session runs ${tooOld}`,
    );
  });
}

function checkHooks(account: string, ccperch: string): Finding[] {
  const install = `${ccperch} install${account === currentConfigDir() ? '' : ` --config-dir ${shellWord(account)}`}`;
  const health = checkHealth(account);
  const file = hooksFile(CLAUDE_INSTALL, account);
  if (health.state === 'ok') {
    const outdated = fault('The installed hook is not the one of this release', `Run: ${install}`);
    return [
      reported(ok(`${file} is valid, allows hooks and has ours`), 'registered'),
      isHookCurrent(BUNDLE) ? checkTrialEvent(account, install) : reported(outdated),
    ];
  }
  const fixes: Partial<Record<Health['state'], string>> = {
    unreadable: `Fix the file, then run: ${install}`,
    disabled: 'Remove that setting, or ask whoever manages it. Until then rows show less detail.',
  };
  const text = health.state === 'stale' ? `${file}: ${health.problem}` : health.problem;
  return [reported(fault(text, fixes[health.state] ?? `Run: ${install}`), health.state)];
}

/** Sends a `SessionEnd` for a made-up session. That event passes through every step, yet adds no row to the list. */
export function tryHook(account: string): string | undefined {
  const id = `ccperch-trial-${process.pid}`;
  return sendTrialEvent(CLAUDE_INSTALL, account, {
    event: { hook_event_name: 'SessionEnd', session_id: id },
    collect: () => statOf(tombstoneOf(id)) !== undefined && FOLDERS.tombstones.delete(tombstoneOf(id)),
  });
}

function checkTrialEvent(account: string, install: string): Finding {
  const problem = tryHook(account);
  return problem
    ? reported(
        fault(problem, `Then run: ${install}`),
        'A trial event through the registered command was lost',
      )
    : reported(ok('A trial event went through the registered command'));
}

function checkRegistry(account: string): Finding {
  const [files, records] = [recordFiles(account), readRegistry(account)];
  const folder = registryOf(account);
  if (files.length === 0) return reported(ok(`No session is registered in ${folder}`), 'empty');
  if (records.length === 0)
    return reported(
      note(`The records in ${folder} are in an unknown shape`, `${SLOW_TO_NOTICE} Update ccperch.`),
      'an unknown shape',
    );
  if (!records.some(({ status }) => status))
    return reported(
      note(`The records in ${folder} give no status`, `${SLOW_TO_NOTICE} Update Claude Code.`),
      'no status',
    );
  const readable = `${plural(records.length, 'record')} can be read`;
  return reported(ok(`${readable} in ${folder}`), readable);
}

function checkMod(account: string, ccperch: string): Finding {
  const [folder, state] = [modFolder(account), modState(account)];
  const install = `${ccperch} install --mod`;
  if (state === 'foreign')
    return reported(
      note(
        `The mod is not reporting: ${folder} exists, but was not installed by ccperch`,
        `Move that away, then run: ${install}`,
      ),
      'its place is taken',
    );
  if (state === 'absent')
    return reported(note(`The mod is not reporting: ${folder} is missing`, `Run: ${install}`), 'missing');

  const sessions = runningSessions([account]).filter(
    ({ entrypoint, spare }) => !isScripted(entrypoint) && !spare,
  );
  const withoutMod = sessions.filter((session) => !hasLoadedMod(session));
  const share = `${sessions.length - withoutMod.length} of ${plural(sessions.length, 'session')}`;
  const summary = `reporting in ${share}`;
  if (sessions.length === 0)
    return reported(ok(`The mod is in ${folder}, with no session running to report on`), summary);
  if (withoutMod.length === 0)
    return reported(ok(`The mod is reporting from ${folder}, in ${share}`), summary);
  const names = withoutMod.map(
    ({ cwd = '', sessionId }) => `${oneLine(path.basename(cwd))} (${shortId({ id: sessionId })})`,
  );
  return reported(
    note(
      `The mod is in ${folder}, but is not reporting from ${names.join(', ')}`,
      'Type /reload-plugins in each of those sessions. Until then they take no replies, and show no cost. Claude Code loads no mods before 2.1.287, or where they are switched off.',
    ),
    summary,
  );
}

/**
 * A session that began before the install has not loaded the mod. A loaded mod shows itself by writing a report, and
 * while replies are on, by keeping a named pipe.
 */
const hasLoadedMod = ({ sessionId, pid }: RegistryRecord): boolean =>
  readReport(FOLDERS.reports.file(`${sessionId}.json`)) !== undefined || hasPipe(pid);
