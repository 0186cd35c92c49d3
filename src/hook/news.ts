import type { Fact } from '../protocol/facts';
import { isFromAnotherTool, type HookEvent } from './event';
import { factsOf } from './event-facts';
import { findClaudeProcess, originOf } from './origin';

/** All that one event adds to its session's state file. `findProcess` is called only when it is needed. */
export function newsOf(
  event: HookEvent,
  at: number,
  env: NodeJS.ProcessEnv,
  findProcess = findClaudeProcess,
): Fact[] {
  const facts = isFromAnotherTool(event, env) ? [] : factsOf(event, at);
  if (facts.length === 0 || event.hook_event_name === 'SessionEnd') return facts;
  return [originOf(event, at, env, findProcess(env)), ...facts];
}
