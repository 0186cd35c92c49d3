// The report that the mod (ccperch's plugin inside Claude Code) writes to reports/<session id>.json. The mod writes in
// place, so a read can find the file empty.
import * as v from 'valibot';
import { SessionId } from '../../../model/ids';
import { readJson } from '../../../system/files';
import { lenient, parseOrSkip } from '../../../system/lenient';

const time = v.pipe(v.number(), v.finite());
const amount = v.pipe(v.number(), v.finite(), v.minValue(0));

const UsageWindow = v.object({ kind: v.string(), percentUsed: amount, resetsAt: time });

const ModReport = v.object({
  version: v.literal(1),
  id: SessionId,
  configDir: v.string(),
  /** The last usage limits that Claude Code reported, and when it did. */
  limits: lenient(v.object({ at: time, windows: v.array(UsageWindow) })),
  costUsd: lenient(amount),
  context: lenient(v.object({ used: amount, size: amount })),
  /** Known from the start, while `context` comes only after a turn. */
  contextWindow: lenient(amount),
  cacheExpiresAt: lenient(time),
  /**
   * `stopped` means that the user pressed Esc. Absent once a turn has ended in any other way, and recorded only while
   * replies are on.
   */
  lastTurn: lenient(v.picklist(['begun', 'stopped'])),
  /** Set from a /rewind until the next turn. `lastKept` is the id of the last message that stayed, if any did. */
  rewind: lenient(v.object({ at: time, lastKept: v.nullable(v.string()) })),
  /** `at` is when the focus last changed. `hasBlurred` proves that the terminal reports its focus at all. */
  focus: lenient(v.object({ isFocused: v.boolean(), at: time, hasBlurred: v.boolean() })),
});

export type ModReport = v.InferOutput<typeof ModReport>;

export const REPORT_NAME = /\.json$/;

export const readReport = (file: string): ModReport | undefined => parseOrSkip(ModReport, readJson(file));
