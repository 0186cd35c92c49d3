// Makes an edit to a settings file, and says how that went.
import { errorMessage } from '../system/files';
import { readInstalls, updateSetup, type Install } from './accounts';
import type { Plan } from '../agents/claude/install/plan';
import {
  ChangedMeanwhile,
  isReadOnly,
  readSettingsText,
  settingsFileOf,
  writeSettingsText,
} from './settings-file';

const ATTEMPTS = 3;

/** What happened to a settings file, or would have. Null stands for no file. */
export interface Change {
  file: string;
  before: string | null;
  after: string | null;
  /** Why the file was left as it was. */
  problem?: string;
  isReadOnly?: boolean;
}

type Edit = (before: string | null) => string | null;

export function previewEdit(file: string, edit: Edit): Change {
  try {
    const before = readSettingsText(file);
    const change = { file, before, after: edit(before) };
    const isRefused = change.after !== before && isReadOnly(file);
    return isRefused ? { ...change, problem: `${file}: it is read-only`, isReadOnly: true } : change;
  } catch (error) {
    return { file, before: null, after: null, problem: `${file}: ${errorMessage(error)}` };
  }
}

/** If another program saves the file meanwhile, the edit starts again from that. */
export function applyEdit(file: string, edit: Edit, beforeWrite?: () => void): Change {
  for (let attempt = 1; ; attempt++) {
    const change = previewEdit(file, edit);
    if (change.problem || change.after === change.before) return change;
    try {
      beforeWrite?.();
      writeSettingsText(file, change.before, change.after);
      return change;
    } catch (error) {
      if (!(error instanceof ChangedMeanwhile) || attempt === ATTEMPTS)
        return { ...change, problem: `${file}: ${errorMessage(error)}` };
    }
  }
}

type Planner = (text: string | null) => Plan;

export const previewPlan = (configDir: string, plan: Planner): Change =>
  previewEdit(settingsFileOf(configDir), (text) => plan(text).after);

/** Only within `withSetupLock`. */
export function applyPlan(configDir: string, plan: Planner): Change {
  let installs: Install[] = [];
  function edit(text: string | null): string | null {
    const planned = plan(text);
    installs = planned.installs;
    return planned.after;
  }
  // Entries must never sit in a place that we know nothing of: an account is recorded first, and forgotten last.
  function recordIfNew(): void {
    const isIn = (records: Install[]): boolean => records.some((record) => record.configDir === configDir);
    if (isIn(installs) && !isIn(readInstalls())) updateSetup({ installs });
  }
  const change = applyEdit(settingsFileOf(configDir), edit, recordIfNew);
  if (!change.problem) updateSetup({ installs });
  return change;
}
