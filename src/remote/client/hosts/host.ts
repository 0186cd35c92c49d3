import { plural } from '../../../model/text';
import type { SourceReport } from '../../../agents/source';
import type { Remote } from '../remotes-file';
import type { AttachPoint, HostReport } from '../../wire/report';
import { listable, alertablesIn, type HostContext } from './rows';
import { KeptLink } from './reconnecting-link';
import { AlertGate } from './alert-gate';

const NOTHING_HEARD: HostReport = { type: 'report', rows: [], total: 0, ended: [], limits: [] };

/** One remote: its link, and the last that was heard over it. */
export class Host {
  readonly link: KeptLink;
  /** Resolves at the first whole report, or the first failure. */
  readonly settled: Promise<void>;
  private heard = NOTHING_HEARD;
  private readonly gate = new AlertGate(Date.now());

  constructor(remote: Remote, onChange: () => void) {
    let settle: () => void;
    this.settled = new Promise((resolve) => (settle = resolve));
    const changed = (): void => {
      if (this.link.isSettled && !(this.link.live && this.heard.isPartial)) settle();
      onChange();
    };
    this.link = new KeptLink(remote, {
      onChange: changed,
      onReport: (report, isFirst) => {
        this.hear(report, isFirst);
        changed();
      },
    });
    this.link.connect();
  }

  get name(): string {
    return this.link.remote.name;
  }

  report(isLocalSession: HostContext['isLocalSession']): SourceReport {
    const { live, clock, remote } = this.link;
    const listed = listable(this.heard, {
      host: this.name,
      offset: clock.offset,
      isReachable: live !== undefined,
      choices: remote,
      noveltyOf: (id) => this.gate.noveltyOf(id),
      isLocalSession,
    });
    return {
      ...listed,
      remotes: [{ name: this.name, connected: live !== undefined, problem: this.problem() }],
    };
  }

  /** `key` is the host's own. */
  attachPointOf(key: string): AttachPoint | undefined {
    return this.heard.rows.find(({ session }) => session.key === key)?.attachPoint;
  }

  private problem(): string | null {
    if (!this.link.live) return this.link.failure?.problem ?? null;
    if (this.heard.problem) return `${this.name}: ${this.heard.problem}`;
    const missing = this.heard.total - this.heard.rows.length;
    return missing > 0 ? `The list leaves out ${plural(missing, 'session')} on ${this.name}.` : null;
  }

  private hear(report: HostReport, isFirstOfLink: boolean): void {
    const isFromTheStart = this.heard === NOTHING_HEARD && this.link.failures === 0;
    const timing = isFromTheStart ? 'first' : isFirstOfLink ? 'late' : 'live';
    this.gate.hear(alertablesIn(report, this.link.clock.offset), timing, Date.now());
    this.heard = report;
  }
}
