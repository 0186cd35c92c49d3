// A host's rows as they travel. What only this side may decide, such as `host`, `pid` or `muted`, is not among them.
import * as v from 'valibot';
import type { Concern } from '../../../model/alert';
import { SessionId } from '../../../model/ids';
import { lenient } from '../../../system/lenient';
import { Amount, Id, Line, someOf, Text, Time } from './fields';
import { Holder } from './holder';
import { LIMITS } from './limits';

const inRow = <T>(item: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, T[]> =>
  someOf(item, LIMITS.itemsInRow);

export const Kind = v.picklist(['tool', 'question', 'plan', 'other']);

const whereabouts = { id: SessionId, title: Line, project: Line, cwd: Text };

const FarSession = v.object({
  ...whereabouts,
  key: Id,
  status: v.picklist(['idle', 'thinking', 'tool', 'permission', 'error']),
  attended: v.boolean(),
  label: Line,
  detail: v.nullable(Line),
  since: Time,
  agents: inRow(v.object({ id: Line, type: v.nullable(Line) })),
  branch: v.nullable(Line),
  worktree: v.nullable(Line),
  model: v.nullable(Line),
  context: v.nullable(v.object({ used: Amount, size: v.pipe(Amount, v.minValue(1)) })),
  unread: v.boolean(),
  requests: inRow(v.object({ id: Id, kind: Kind, summary: Line, answerable: v.boolean() })),
  background: v.boolean(),
  costUsd: v.nullable(Amount),
  cacheExpiresAt: v.nullable(Time),
});

const FarConcern = v.object({
  kind: v.picklist(['permission', 'error', 'done']),
  id: Line,
  at: Time,
  label: Line,
  detail: v.optional(Line),
  provisional: v.optional(v.boolean()),
  isSeen: v.optional(v.boolean()),
} satisfies Record<Exclude<keyof Concern, 'isOld'>, unknown>);

const FarRow = v.object({
  session: FarSession,
  concerns: inRow(FarConcern),
  turnBeganAt: v.fallback(Time, 0),
  isInFront: v.boolean(),
  glancedAt: v.fallback(Time, 0),
  configDir: v.optional(Text),
  holder: lenient(Holder),
});

const FarEnded = v.object({
  session: v.object({ ...whereabouts, at: Time }),
  configDir: v.optional(Text),
  wasInTurn: v.boolean(),
});

const FarLimit = v.object({ account: Line, kind: Line, percentUsed: Amount, resetsAt: Time });

export const FarReport = v.object({
  type: v.literal('report'),
  rows: someOf(FarRow, LIMITS.rows),
  /** How many sessions there are, sent or not. */
  total: Amount,
  ended: someOf(FarEnded, LIMITS.ended),
  limits: someOf(FarLimit, LIMITS.limits),
});

export type FarRow = v.InferOutput<typeof FarRow>;
export type FarEnded = v.InferOutput<typeof FarEnded>;
export type FarReport = v.InferOutput<typeof FarReport>;
