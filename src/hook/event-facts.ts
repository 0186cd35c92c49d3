// Turns a hook event into facts. A fact is one timed entry in the session's state file, such as a prompt or a tool
// call.
import murmurHash from 'imurmurhash';
import { ELICITATION_PREFIX, subjectOf } from '../agents/claude/formats/tool-input';
import { isWakeUp } from '../agents/claude/formats/wake-up';
import type { Fact } from '../agents/claude/store/facts';
import { summaryOf } from '../model/reply-summary';
import { publicLine } from '../model/secrets';
import { randomId } from '../system/crypto';
import type { HookEvent } from './event';

type Translation = (event: HookEvent, at: number) => Fact[];

const ASKING_NOTIFICATIONS = /permission|dialog|needs_input/;

const FACTS_BY_EVENT = new Map(
  Object.entries<Translation>({
    SessionStart: (event, at) => (event.source === 'compact' ? [] : [{ kind: 'start', at }]),
    UserPromptSubmit: ({ prompt }, at) => [{ kind: 'prompt', at, isWakeUp: isWakeUp(prompt) || undefined }],
    PreToolUse: call,
    PermissionRequest: request,
    PostToolUse: result,
    PostToolUseFailure: result,
    Elicitation: (event, at) => request(asElicitation(event), at),
    ElicitationResult: (event, at) => result(asElicitation(event), at),
    Notification: notice,
    SubagentStart: (event, at) => agent(event, at, true),
    SubagentStop: (event, at) => agent(event, at, false),
    Stop: (event, at) => stop(event, at),
    StopFailure: (event, at) => stop(event, at, event.error ?? 'unknown'),
    // Only the reason `other` means that the session was cut off. The rest mean that the user left on purpose.
    SessionEnd: ({ reason }, at) => [{ kind: 'end', at, isCutOff: reason === 'other' || undefined }],
  }),
);

/** What one event says about its session. Empty when it says nothing. */
export function factsOf(event: HookEvent, at: number): Fact[] {
  const facts = FACTS_BY_EVENT.get(event.hook_event_name)?.(event, at) ?? [];
  return facts.length === 0 || event.hook_event_name === 'SessionEnd'
    ? facts
    : [...facts, ...model(event, at), ...mode(event, at)];
}

function call(event: HookEvent, at: number): Fact[] {
  return [{ kind: 'call', ...stepOf(event, at), ...toolOf(event) }, ...agent(event, at, true)];
}

// A request has no tool_use_id, so a hash of its tool and input identifies it.
function request(event: HookEvent, at: number): Fact[] {
  const step = stepOf(event, at);
  return [
    { kind: 'request', ...step, id: step.key, token: randomId(), ...toolOf(event) },
    ...agent(event, at, true),
  ];
}

function result(event: HookEvent, at: number): Fact[] {
  const interrupt: Fact[] = event.is_interrupt && !event.agent_id ? [{ kind: 'interrupt', at }] : [];
  return [{ kind: 'result', ...stepOf(event, at) }, ...interrupt];
}

function notice({ notification_type: type, message }: HookEvent, at: number): Fact[] {
  if (type && !ASKING_NOTIFICATIONS.test(type)) return [];
  return [{ kind: 'notice', at, type, message: message && publicLine(message) }];
}

function agent({ agent_id: id, agent_type: type }: HookEvent, at: number, running: boolean): Fact[] {
  return id ? [{ kind: 'agent', at, id, type, running }] : [];
}

function stop(event: HookEvent, at: number, error?: string): Fact[] {
  if (event.agent_id) return agent(event, at, false);
  const { line: message, isQuestion } = summaryOf(event.last_assistant_message ?? '') ?? {};
  return [
    { kind: 'stop', at, message, isQuestion: isQuestion || undefined, error, ...leftRunning(event) },
    ...roster(event, at),
  ];
}

const runningTasks = ({ background_tasks: tasks = [] }: HookEvent): typeof tasks =>
  tasks.filter(({ status = 'running' }) => status === 'running' || status === 'pending');

/**
 * These kinds of task wake the session when they have a result. A shell does too, but it may be a server that never
 * ends, so shells are left out.
 */
const AWAITED_TASKS = /workflow|monitor|remote|cloud|mcp/i;

function leftRunning(event: HookEvent): { awaits?: string; shells?: number; leadsTeam?: boolean } {
  const types = runningTasks(event).map(({ type = '' }) => type);
  const schedule = event.session_crons?.length ? 'schedule' : undefined;
  return {
    awaits: types.map((type) => AWAITED_TASKS.exec(type)?.[0].toLowerCase()).find(Boolean) ?? schedule,
    shells: types.filter((type) => type === 'shell').length || undefined,
    leadsTeam: types.includes('teammate') || undefined,
  };
}

/** Records the full list of running subagents, which also ends those that were killed without a SubagentStop. */
function roster(event: HookEvent, at: number): Fact[] {
  // A workflow's own subagents are not in the list, so no list is recorded while a workflow runs.
  if (!event.background_tasks || runningTasks(event).some(({ type }) => type === 'workflow')) return [];
  const agents = runningTasks(event).flatMap(({ id, type, agent_type }): Fact[] =>
    id && type === 'subagent' ? [{ kind: 'agent', at, id, type: agent_type, running: true }] : [],
  );
  return [{ kind: 'roster', at, size: agents.length }, ...agents];
}

function model({ model: name, context_window, agent_id }: HookEvent, at: number): Fact[] {
  return name && !agent_id
    ? [{ kind: 'model', at, name, contextWindow: context_window?.context_window_size }]
    : [];
}

function mode({ permission_mode: name, agent_id }: HookEvent, at: number): Fact[] {
  return name && !agent_id ? [{ kind: 'mode', at, name }] : [];
}

/** Without a tool_use_id the tool's name stands in for it. */
function stepOf(event: HookEvent, at: number): { at: number; id: string; agent?: string; key: string } {
  const key = murmurHash(JSON.stringify([event.agent_id, event.tool_name, event.tool_input])).result();
  return { at, id: event.tool_use_id ?? event.tool_name ?? '', agent: event.agent_id, key: key.toString(36) };
}

const toolOf = (event: HookEvent): { tool: string; detail?: string } => ({
  tool: event.tool_name ?? '',
  detail: subjectOf(event.tool_input, event.cwd),
});

export const asElicitation = (event: HookEvent): HookEvent => ({
  ...event,
  tool_name: ELICITATION_PREFIX + (event.mcp_server_name ?? ''),
  tool_input: { question: event.message, url: event.url, form: event.requested_schema },
  tool_use_id: undefined,
});
