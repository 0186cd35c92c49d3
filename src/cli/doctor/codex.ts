import { codexHealth } from '../../agents/codex/install/health';
import { unknownCodexRelease } from '../../agents/codex/release';
import { CCPERCH } from '../command-name';
import { ok, reported, type Finding } from './finding';

/** Nothing, on a machine without Codex. */
export function checkCodex(): Finding[] {
  const health = codexHealth();
  const install = `${CCPERCH} install --codex`;
  if (health.state === 'off') return [];
  if (health.state === 'found')
    return [reported(ok('Codex is off', `To list its sessions, run: ${install}`), 'off')];

  const cure = health.state === 'missing' ? `Run: ${install}` : undefined;
  const hooks: Finding =
    'problem' in health
      ? { level: 'fault', text: health.problem, cure }
      : ok('Codex has our hooks, and trusts them');
  const release = unknownCodexRelease();
  return [
    reported(hooks, `its hooks are ${health.state}`),
    ...(release ? [reported({ level: 'note', text: release }, 'its files are of an unknown release')] : []),
  ];
}
