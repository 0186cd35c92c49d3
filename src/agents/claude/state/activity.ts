import type { Activity as SharedActivity } from '../../../model/activity';
import type { FactOf } from '../store/facts';

/** What one of Claude Code's sessions is doing. */
export interface Activity extends SharedActivity {
  /** The open requests, oldest first. */
  requests?: FactOf<'request'>[];
  /** True when a dialog is on screen and no hook has said what it asks. */
  isUnexplained?: boolean;
}

/** How long a parent may take to pick up what a subagent or a teammate has finished. */
export const HANDOVER_MS = 2000;
