import { readAgentStatuses } from '../../agents/setup';
import { isOptional } from '../../model/setup';
import { CCPERCH } from '../command-name';

/** Says why sessions may be missing or late, and how to fix that. Undefined when the hooks are in order. */
export function noticeOnHooks(): string | undefined {
  const [health] = readAgentStatuses().flatMap((agent) => (isOptional(agent) ? [] : agent.health));
  if (!health || health.state === 'ok') return undefined;
  return health.state === 'missing'
    ? `The hooks are not installed. To add them, run: ${CCPERCH} install`
    : `The hooks need attention: ${health.problem}. Run: ${CCPERCH} doctor`;
}
