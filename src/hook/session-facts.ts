import path from 'node:path';
import { isScripted } from '../agents/claude/formats/registry';
import { latest, type Fact } from '../agents/claude/store/facts';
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
  const isScript = isScripted(env.CLAUDE_CODE_ENTRYPOINT);
  // A script takes a session over only with its first prompt. See `isEndOfPasserBy`.
  if (isScript && event.source === 'resume') return [];
  // A path is told from the project's folder. From where a `cd` has led, it could be misread.
  const facts = factsOf({ ...event, cwd: env.CLAUDE_PROJECT_DIR || event.cwd }, at);
  if (facts.length === 0) return facts;
  const claude = findProcess(env);
  const originAt = (time: number): Fact => ({
    ...originOf(event, time, env, claude),
    accountVariable: accountVariableIn(env),
  });

  const end = latest(facts, 'end');
  if (!end) return [originAt(at), ...facts.map((fact) => ({ ...fact, pid: claude.pid }))];
  const ownEnd = { ...end, pid: claude.pid, isScripted: isScript || undefined };
  // An origin from just before the end goes only into the tombstone, to say how to resume the session.
  return end.isCutOff ? [originAt(at - 1), ownEnd] : [ownEnd];
}

/** As it was spelt, unless its meaning would depend on the current folder. */
function accountVariableIn({ CLAUDE_CONFIG_DIR: folder }: NodeJS.ProcessEnv): string | undefined {
  if (!folder) return undefined;
  return path.isAbsolute(folder) ? folder : path.resolve(folder);
}
