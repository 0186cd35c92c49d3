// Keeps the entries right for the sessions that turn up while the app runs.
import { logFailure } from '../../../system/failure-log';
import { recordedConfigDirs } from '../../../settings/accounts';
import { healthOfAll, toolHooksIn } from './health';
import { upgradeInstalls } from '../../setup';
import { STATUS_DUE_MS } from './statusless';

/** What an upgrade might mend: a release that allows other events, or a session that needs the tool hooks. */
function reasonToUpgrade(): string | undefined {
  const lacking = recordedConfigDirs().find((configDir) => toolHooksIn(configDir)?.areRegistered === false);
  const health = healthOfAll();
  const problem = health.state === 'stale' ? health.problem : undefined;
  return [problem, lacking].filter(Boolean).join() || undefined;
}

export class HookKeeper {
  private lastReason?: string;
  private timer?: NodeJS.Timeout;
  private isAnotherCheckDue = false;

  constructor(private readonly upgrade: () => Promise<void> = upgradeInstalls) {}

  /** An upgrade runs `claude --version`, so it is tried once for each reason: an entry that the user deleted stays so. */
  async check(): Promise<void> {
    const reason = reasonToUpgrade();
    const isNew = reason !== undefined && reason !== this.lastReason;
    this.lastReason = reason;
    if (!isNew) return;
    await this.upgrade();
    this.lastReason = reasonToUpgrade();
  }

  /** Call it when a session has come. It checks once that session has had time to give its status. */
  checkSoon(): void {
    this.isAnotherCheckDue = this.timer !== undefined;
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      if (this.isAnotherCheckDue) this.checkSoon();
      this.check().catch((error) => logFailure('app', error));
    }, STATUS_DUE_MS + 500).unref();
  }
}
