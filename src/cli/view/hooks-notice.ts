import { healthOfAll } from '../../agents/claude/install/health';
import { CCPERCH } from '../command-name';

/** Why sessions may be missing or late, and the cure. Undefined when the hooks are in order. */
export function noticeOnHooks(): string | undefined {
  const health = healthOfAll();
  if (health.state === 'ok') return undefined;
  return health.state === 'missing'
    ? `The hooks are not installed. To add them, run: ${CCPERCH} install`
    : `The hooks need attention: ${health.problem}. Run: ${CCPERCH} doctor`;
}
