// The checks of `doctor` that belong to no agent.
import path from 'node:path';
import { AGENTS } from '../../agents/list';
import { adviceOnFailure, senderOf } from '../../banners/banner';
import {
  FIX_ALERT_STYLE,
  FIX_SCHEDULED_SUMMARY,
  readHelperSettings,
  type HelperSettings,
} from '../../banners/routes/terminal-notifier';
import { sendTestBanner } from '../../banners/routes/test-banner';
import { fault, note, ok, reported, type Finding } from '../../model/setup';
import { oneLine, plural, shellWord } from '../../model/text';
import { readRemotesOrThrow } from '../../remote/client/remotes-file';
import { preferencesFile } from '../../settings/preferences-file';
import { readFailures } from '../../system/failure-log';
import { errorMessage } from '../../system/files';
import { refuseForeignFolder } from '../../system/our-folder';
import { ourPath } from '../../system/paths';
import { CCPERCH } from '../command-name';
import { connectToAll } from '../remote/connect';

const RECENT_MS = 24 * 60 * 60 * 1000;

/** Finds nothing while our folder is ours and each stored file in it can be read. */
export function checkStoredFiles(): Finding[] {
  try {
    refuseForeignFolder();
  } catch (error) {
    return [reported(fault(errorMessage(error)), "the folder is not ccperch's")];
  }
  return [...AGENTS.map(({ accounts }) => accounts.file()), preferencesFile()].flatMap((file) => {
    const { state, problem } = file.inspect();
    return problem ? reported(fault(problem), `${path.basename(file.path, '.json')} ${state}`) : [];
  });
}

export async function checkRemotes(): Promise<Finding[]> {
  try {
    readRemotesOrThrow();
    return (await connectToAll()).map(({ name, connected, problem }) => {
      if (!problem) return ok(`${name}: ccperch is connected, and its hooks are in place`);
      // The message of a failed connection already names its fix.
      return fault(problem, connected ? `Run: ${CCPERCH} remote add ${shellWord(name)}` : undefined);
    });
  } catch (error) {
    return [fault(errorMessage(error))];
  }
}

export function checkFailures(now: number): Finding {
  const recent = readFailures().filter(({ at }) => now - at < RECENT_MS);
  const last = recent.findLast(({ source }) => source === 'hook') ?? recent.at(-1);
  if (!last) return reported(ok('No failure was logged in the last day'));
  // The first release logged a failed banner's whole command line, with the session's text in it, so that part is
  // removed.
  const reason = last.message.replace(/(?<=Command failed): .*/, '');
  const count = `${plural(recent.length, 'failure')} in the last day`;
  const finding = (last.source === 'hook' ? fault : note)(
    `${count}, for example from the ${last.source}: ${reason}`,
    `Fix the cause, then delete ${ourPath('log')}, which lists them all.`,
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
  // A Linux machine may well have no desktop, so there a failure is only a note.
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
  if (!permission) {
    const failed = `The notification settings of ${helper}, could not be read`;
    const advice =
      "Run doctor in a terminal on the Mac's own screen. If that fails too, install ccperch again.";
    return reported(fault(`${failed}: ${oneLine(error)}`, advice), failed);
  }
  // A test banner would make macOS ask now, and doctor would have to wait for the answer before it printed anything. So
  // none is sent.
  if (permission === 'not requested yet') {
    const advice = 'Start the app, and choose Allow when macOS asks about terminal-notifier.';
    return reported(note(`Notifications have not been allowed or refused yet for ${helper}`, advice));
  }
  if (permission === 'denied') return reported(fault(`Notifications are off for ${helper}`, adviceToAllow));
  if (alertStyle === 'none') return reported(fault(`The alert style is None for ${helper}`, FIX_ALERT_STYLE));
  if (isScheduledSummaryOn)
    return reported(note(`Scheduled Summary can delay ${helper}`, FIX_SCHEDULED_SUMMARY));
  return undefined;
}
