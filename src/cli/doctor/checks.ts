// The links of the chain that `doctor` looks at.
import { spawnSync } from 'node:child_process';
import { currentConfigDir } from '../../agents/claude/formats/config-dir';
import { readRegistry, recordFiles, registryOf } from '../../agents/claude/formats/registry';
import { oldestOf, runningSessions } from '../../agents/claude/formats/version';
import { oneLine, plural, shellWord } from '../../model/text';
import { adviceOnFailure, senderOf } from '../../banners/banner';
import { readHelperSettings, type HelperSettings } from '../../banners/routes/terminal-notifier';
import { sendTestBanner } from '../../banners/routes/test-banner';
import { readFailures } from '../../system/failure-log';
import { ourFolder, ourPath } from '../../system/paths';
import { tombstoneOf } from '../../agents/claude/store/state-file';
import type { SeenRelease } from '../../settings/accounts';
import { BUNDLE } from '../../agents/claude/install/bundle';
import { hookCommand } from '../../settings/entries';
import { healthOf, toolHooksIn } from '../../agents/claude/install/health';
import { isHookCurrent } from '../../agents/claude/install/launcher';
import { settingsFileOf } from '../../settings/settings-file';
import { statOf } from '../../system/files';
import { CCPERCH } from '../command-name';
import { fault, note, ok, reported, type Finding } from './finding';
import { FOLDERS } from '../../agents/claude/store/folders';

const RECENT_MS = 24 * 60 * 60 * 1000;
const PATIENCE_MS = 10_000;

export function checkVersion(onPath: string | undefined, configDirs: string[]): Finding {
  const oldest = oldestOf([onPath, ...runningSessions(configDirs).map(({ version }) => version)]);
  const cure = `Put claude on the PATH or start a session, then run: ${CCPERCH} install`;
  if (!oldest) return reported(note('Claude Code was not found', cure));
  return reported(
    ok(
      onPath && onPath !== oldest
        ? `Claude Code ${onPath}, and ${oldest} in a session`
        : `Claude Code ${oldest}`,
    ),
  );
}

const installCommand = (configDir: string): string =>
  `${CCPERCH} install${configDir === currentConfigDir() ? '' : ` --config-dir ${shellWord(configDir)}`}`;

export function checkHooks(configDir: string, claude?: SeenRelease): Finding[] {
  const install = installCommand(configDir);
  const health = healthOf(configDir, claude);
  const file = settingsFileOf(configDir);
  if (health.state !== 'ok') {
    const text = health.state === 'stale' ? `${file}: ${health.problem}` : health.problem;
    const cures = {
      unreadable: `Mend the file, then run: ${install}`,
      disabled: 'Remove that setting, or ask whoever manages it. Until then rows show less detail.',
      missing: `Run: ${install}`,
      stale: `Run: ${install}`,
    };
    return [reported(fault(text, cures[health.state]), health.state)];
  }
  const outdated = fault('The installed hook is not the one of this release', `Run: ${install}`);
  return [
    reported(ok(`${file} is valid, allows hooks and has ours`), 'registered'),
    reported(isHookCurrent(BUNDLE) ? tryEvent(install) : outdated),
  ];
}

/** Nothing, while every session gives its status in the registry. */
export function checkToolHooks(configDir: string): Finding[] {
  const need = toolHooksIn(configDir);
  if (!need) return [];
  const release = oldestOf([need.version]);
  const why = `A session${release ? ` of Claude Code ${release}` : ''} gives no status in the registry`;
  const finding = need.areRegistered
    ? note(
        `${why}, so the tool hooks are registered`,
        'They cost some CPU at each tool call. Without them, approvals would show wrongly.',
      )
    : note(`${why}, so the tool hooks are needed`, `Open the app, or run: ${installCommand(configDir)}`);
  return [reported(finding)];
}

/** Sends a `SessionEnd` for a made-up session: it passes through every step, yet adds no row to the list. */
function tryEvent(install: string): Finding {
  const id = `ccperch-doctor-${process.pid}`;
  const input = JSON.stringify({ hook_event_name: 'SessionEnd', session_id: id });
  // The least that Claude Code may pass on.
  const env = { HOME: process.env.HOME, PATH: '/usr/bin:/bin' };
  spawnSync('/bin/sh', ['-c', hookCommand()], { input, env, timeout: PATIENCE_MS });
  if (!statOf(tombstoneOf(id))) {
    return fault(
      'A trial event through the registered command was lost',
      `Check that ${ourFolder()} can be written to, then run: ${install}`,
    );
  }
  FOLDERS.tombstones.delete(tombstoneOf(id));
  return ok('A trial event went through the registered command');
}

export function checkRegistry(configDir: string): Finding {
  const [files, records] = [recordFiles(configDir), readRegistry(configDir)];
  const folder = registryOf(configDir);
  const late = 'Approvals and interrupts can show late.';
  if (files.length === 0) return reported(ok(`No session is registered in ${folder}`), 'empty');
  if (records.length === 0)
    return reported(
      note(`The records in ${folder} are in an unknown shape`, `${late} Update ccperch.`),
      'an unknown shape',
    );
  if (!records.some(({ status }) => status))
    return reported(
      note(`The records in ${folder} give no status`, `${late} Update Claude Code.`),
      'no status',
    );
  const readable = `${plural(records.length, 'record')} can be read`;
  return reported(ok(`${readable} in ${folder}`), readable);
}

export function checkFailures(now: number): Finding {
  const recent = readFailures().filter(({ at }) => now - at < RECENT_MS);
  const last = recent.findLast(({ source }) => source === 'hook') ?? recent.at(-1);
  if (!last) return reported(ok('No failure was logged in the last day'));
  // The first release logged a failed banner's whole command line, with the session's text in it.
  const reason = last.message.replace(/(?<=Command failed): .*/, '');
  const count = `${plural(recent.length, 'failure')} in the last day`;
  const finding = (last.source === 'hook' ? fault : note)(
    `${count}, such as in the ${last.source}: ${reason}`,
    `Mend the cause, then delete ${ourPath('log')}, which lists them all.`,
  );
  return reported(finding, count);
}

export async function checkNotifications(): Promise<Finding> {
  const isMac = process.platform === 'darwin';
  if (isMac && process.versions.electron !== undefined) {
    const advice = `Press Send Test in the app's settings. If no banner appears: ${adviceOnFailure(senderOf('electron', isMac))}`;
    return reported(note("The packaged app's notifications can't be tried from here", advice));
  }
  const advice = adviceOnFailure(senderOf('node-notifier', isMac));
  const problem = isMac ? problemInHelperSettings(await readHelperSettings(), advice) : undefined;
  if (problem) return problem;

  const failure = await sendTestBanner(isMac);
  if (!failure) {
    const ifUnseen = isMac ? 'If none appeared, check whether a Focus is on.' : undefined;
    return reported(ok('A test notification was sent', ifUnseen));
  }
  // A Linux machine may well have no desktop.
  const failed = 'A test notification failed';
  return reported((isMac ? fault : note)(`${failed}: ${oneLine(failure.reason)}`, advice), failed);
}

/** Sending can succeed although macOS shows nothing, so only these settings tell whether banners will appear. */
function problemInHelperSettings(settings: HelperSettings, adviceToAllow: string): Finding | undefined {
  const {
    permission,
    alertStyle,
    isScheduledSummaryOn,
    error = 'its answer is in an unknown form',
  } = settings;
  const helper = "terminal-notifier, which sends ccperch's banners";
  const where = 'in System Settings › Notifications › terminal-notifier';
  if (!permission) {
    const failed = `The notification settings of ${helper}, could not be read`;
    const advice =
      "Run doctor in a terminal on the Mac's own screen. If that fails too, install ccperch again.";
    return reported(fault(`${failed}: ${oneLine(error)}`, advice), failed);
  }
  // A test banner would make macOS ask now, and doctor would have to wait for the answer before it printed anything.
  if (permission === 'not requested yet') {
    const advice = 'Start the app, and choose Allow when macOS asks about terminal-notifier.';
    return reported(note(`Notifications have not been allowed or refused yet for ${helper}`, advice));
  }
  if (permission === 'denied') return reported(fault(`Notifications are off for ${helper}`, adviceToAllow));
  if (alertStyle === 'none')
    return reported(fault(`The alert style is None for ${helper}`, `Choose another style ${where}.`));
  if (isScheduledSummaryOn)
    return reported(note(`Scheduled Summary can delay ${helper}`, `Choose immediate delivery ${where}.`));
  return undefined;
}
