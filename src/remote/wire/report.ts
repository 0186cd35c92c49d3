// A host's rows as they are sent. Fields that only the laptop may decide, such as `host`, `pid` or `muted`, are left
// out.
import * as v from 'valibot';
import type { AlertCause } from '../../model/alert';
import { Limit } from '../../model/limit';
import { MOST_FORMER_IDS } from '../../model/ids';
import { EndedSession, MOST_ITEMS_IN_ROW, Session } from '../../model/session';
import { lenient } from '../../system/lenient';
import { Amount, Id, Line, listOf, someOf, Text, Time } from '../../model/fields';
import { isAgent } from '../../agents/list';
import { LIMITS } from './limits';

// What a terminal must attach to, to show a session. A host sends these parts, and never a command.

const matching = (pattern: RegExp): v.GenericSchema<unknown, string> => v.pipe(v.string(), v.regex(pattern));

/** A host with a newer ccperch may know agents that this one doesn't. */
export const KnownAgent = v.pipe(v.string(), v.check(isAgent));

const Path = matching(/^\/[\p{L}\w ./@+-]{1,255}$/u);
const Name = matching(/^\w[\w .@:+-]{0,127}$/);

/** Whether a command that ssh runs there finds the multiplexer without a login shell. */
const isOnPath = v.optional(v.boolean());

export const AttachPoint = v.variant('kind', [
  v.object({ kind: v.literal('job'), agent: KnownAgent, name: Name, configDir: v.optional(Path) }),
  v.object({ kind: v.literal('tmux'), socket: Path, pane: matching(/^%\d{1,9}$/), isOnPath }),
  v.object({ kind: v.literal('zellij'), name: Name, isOnPath }),
  v.object({ kind: v.literal('screen'), name: Name, isOnPath }),
]);

export type AttachPoint = v.InferOutput<typeof AttachPoint>;

const HostSession = v.object({
  ...v.omit(Session, ['pid', 'muted', 'host', 'reachable']).entries,
  agent: KnownAgent,
});

const HostAlertCause = v.object({
  kind: v.picklist(['permission', 'error', 'done']),
  id: Line,
  at: Time,
  label: Line,
  detail: v.optional(Line),
  provisional: v.optional(v.boolean()),
  isSeen: v.optional(v.boolean()),
} satisfies Record<Exclude<keyof AlertCause, 'isOld'>, unknown>);

const Restrictions = lenient(listOf(Text, 500));

const HostRow = v.object({
  session: HostSession,
  alertCauses: someOf(HostAlertCause, MOST_ITEMS_IN_ROW),
  turnBeganAt: v.fallback(Time, 0),
  isInFront: v.boolean(),
  glancedAt: v.fallback(Time, 0),
  configDir: v.optional(Text),
  formerIds: lenient(listOf(Id, MOST_FORMER_IDS)),
  restrictions: Restrictions,
  attachPoint: lenient(AttachPoint),
});

const HostEnding = v.object({
  session: v.object({ ...v.omit(EndedSession, ['host']).entries, agent: KnownAgent }),
  configDir: v.optional(Text),
  restrictions: Restrictions,
  wasInTurn: v.boolean(),
});

export const HostReport = v.object({
  type: v.literal('report'),
  rows: someOf(HostRow, LIMITS.rows),
  /** How many sessions there are, sent or not. */
  total: Amount,
  ended: someOf(HostEnding, LIMITS.ended),
  limits: someOf(v.object({ ...Limit.entries, agent: KnownAgent }), LIMITS.limits),
  /** A sentence on why the rows may be wrong or incomplete. */
  problem: v.optional(Line),
  /** The host has not finished its first scan, so a request that is missing from the report may still be open. */
  isPartial: v.optional(v.boolean()),
});

export type HostRow = v.InferOutput<typeof HostRow>;
export type HostEnding = v.InferOutput<typeof HostEnding>;
export type HostReport = v.InferOutput<typeof HostReport>;
