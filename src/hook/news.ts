import { latest, type Fact } from '../protocol/facts';
import type { HookEvent } from './event';
import { factsOf } from './event-facts';
import { findClaudeProcess, originOf } from './origin';

/** All that one event adds to its session's state file. `findProcess` is called only when it is needed. */
export function newsOf(
  event: HookEvent,
  at: number,
  env: NodeJS.ProcessEnv,
  findProcess = findClaudeProcess,
): Fact[] {
  const facts = factsOf(event, at);
  if (facts.length === 0) return facts;
  const claude = findProcess(env);
  const aboutProcess = facts.map((fact) => ({ ...fact, pid: claude.pid }));

  const end = latest(facts, 'end');
  if (!end) return [originOf(event, at, env, claude), ...aboutProcess];
  // An origin from just before the end goes only into the tombstone, to say how to resume the session.
  return end.isCutOff ? [originOf(event, at - 1, env, claude), ...aboutProcess] : aboutProcess;
}
