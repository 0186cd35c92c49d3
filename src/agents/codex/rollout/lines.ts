// The lines of a rollout, Codex's record of one thread, as far as we use them. It is no public format, so a
// field of the wrong shape counts as absent.
import * as v from 'valibot';
import { lenient, maybeNumber, maybeText } from '../../../system/lenient';

/** The earlier rollout that a fork or a rewind continues, and how much of it counts. */
export const HistoryBase = lenient(v.object({ thread_id: v.string(), end_byte_offset: v.number() }));

/** The first line. */
export const Header = v.object({
  type: v.literal('session_meta'),
  payload: v.object({
    id: v.string(),
    cwd: v.string(),
    cli_version: maybeText,
    originator: maybeText,
    /** A word for a thread that a person or a script began, and an object for one that Codex did. */
    source: v.optional(v.unknown()),
    thread_source: maybeText,
    parent_thread_id: maybeText,
    forked_from_id: maybeText,
    history_base: HistoryBase,
    agent_nickname: maybeText,
    agent_role: maybeText,
    /** Such as `/root/helper`. Codex's terminal calls a subagent by the last part. */
    agent_path: maybeText,
    git: lenient(v.object({ branch: maybeText })),
  }),
});

export type Header = v.InferOutput<typeof Header>['payload'];

const Content = lenient(v.array(v.object({ text: maybeText })));

const Item = v.object({
  type: v.string(),
  text: maybeText,
  content: Content,
  /** For a command, a patch or an MCP call, this is the id of the call. */
  id: maybeText,
  /** For a subagent's activity: `started` or `completed`. */
  kind: maybeText,
  /** Set on a message that asks the user something while the turn goes on. */
  questions: lenient(v.array(v.object({ title: v.string() }))),
});

export type Item = v.InferOutput<typeof Item>;

const Window = lenient(
  v.object({ used_percent: v.number(), window_minutes: maybeNumber, resets_at: v.number() }),
);

const RateLimits = v.object({
  limit_id: maybeText,
  limit_name: maybeText,
  primary: Window,
  secondary: Window,
});

export type RateLimits = v.InferOutput<typeof RateLimits>;

const FileRule = v.object({
  access: v.string(),
  path: v.object({ value: lenient(v.object({ kind: maybeText })) }),
});

const PermissionProfile = v.object({
  file_system: lenient(v.object({ entries: lenient(v.array(FileRule)) })),
});

/** By the payload's `type`, or else the line's. */
export const PAYLOADS = {
  turn_context: v.object({
    cwd: maybeText,
    model: maybeText,
    approvals_reviewer: maybeText,
    approval_policy: maybeText,
    sandbox_policy: lenient(v.object({ type: v.string() })),
    permission_profile: lenient(PermissionProfile),
  }),
  thread_settings_applied: v.object({ thread_settings: v.object({ model: v.string() }) }),
  task_started: v.object({ turn_id: maybeText }),
  task_complete: v.object({
    last_agent_message: maybeText,
    error: lenient(v.object({ message: v.string(), codex_error_info: v.optional(v.unknown()) })),
  }),
  turn_aborted: v.object({}),
  item_completed: v.object({ item: Item }),
  user_message: v.object({ message: v.string() }),
  agent_message: v.object({ message: v.string() }),
  function_call: v.object({
    call_id: v.string(),
    name: v.string(),
    namespace: maybeText,
    arguments: v.string(),
  }),
  custom_tool_call: v.object({ call_id: v.string(), name: v.string(), input: v.string() }),
  function_call_output: v.object({ call_id: v.string() }),
  custom_tool_call_output: v.object({ call_id: v.string() }),
  token_count: v.object({
    info: lenient(
      v.object({
        last_token_usage: v.object({ total_tokens: v.number() }),
        model_context_window: maybeNumber,
      }),
    ),
    rate_limits: lenient(RateLimits),
  }),
};

export type Kind = keyof typeof PAYLOADS;
export type Payload<K extends Kind> = v.InferOutput<(typeof PAYLOADS)[K]>;

export const Line = v.object({
  timestamp: v.string(),
  type: v.string(),
  payload: v.looseObject({ type: maybeText }),
});
