// Carries out a plan for one account's settings, and says how that went.
import { errorMessage } from '../../system/files';
import { readInstalls, updateSetup, type Install } from './accounts';
import type { Plan } from './plan';
import { ChangedMeanwhile, isReadOnly, settingsFileOf, writeSettingsText } from './settings-file';

const ATTEMPTS = 3;

export const READ_ONLY = 'it is read-only';

/** What happened to a settings file, or would have. Null stands for no file. */
export interface Change {
  file: string;
  before: string | null;
  after: string | null;
  /** Why the file was left as it was. */
  problem?: string;
}

export function previewPlan(configDir: string, makePlan: () => Plan): Change & Partial<Plan> {
  const file = settingsFileOf(configDir);
  try {
    const plan = makePlan();
    const isRefused = plan.after !== plan.before && isReadOnly(file);
    return { file, ...plan, problem: isRefused ? `${file}: ${READ_ONLY}` : undefined };
  } catch (error) {
    return { file, before: null, after: null, problem: `${file}: ${errorMessage(error)}` };
  }
}

/** Only within `withSetupLock`. */
export function applyPlan(configDir: string, makePlan: () => Plan, attempt = 1): Change {
  const { installs = [], ...change } = previewPlan(configDir, makePlan);
  const { file, before, after, problem } = change;
  if (problem) return change;
  try {
    // Entries must never sit in a place that we know nothing of: an account is recorded first, and forgotten last.
    const isRecordedIn = (records: Install[]): boolean =>
      records.some((record) => record.configDir === configDir);
    if (!isRecordedIn(readInstalls()) && isRecordedIn(installs)) updateSetup({ installs });
    if (after !== before) writeSettingsText(file, before, after);
    updateSetup({ installs });
    return change;
  } catch (error) {
    if (error instanceof ChangedMeanwhile && attempt < ATTEMPTS)
      return applyPlan(configDir, makePlan, attempt + 1);
    return { ...change, problem: `${file}: ${errorMessage(error)}` };
  }
}
