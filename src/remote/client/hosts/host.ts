import { plural } from '../../../model/text';
import type { SourceReport } from '../../../agents/source';
import type { Remote } from '../remotes-file';
import type { AttachPoint, HostReport } from '../../wire/report';
import { toSourceReport, listAlertables, type HostContext } from './rows';
import { ReconnectingLink } from './reconnecting-link';
import { AlertGate } from './alert-gate';

const NO_REPORT: HostReport = { type: 'report', rows: [], total: 0, ended: [], limits: [] };

/** One remote: its link, and the last that was heard over it. */
export class Host {
  readonly link: ReconnectingLink;
  /** Resolves at the first whole report, or the first failure. */
  readonly settled: Promise<void>;
  private lastReport = NO_REPORT;
  private readonly gate = new AlertGate(Date.now());

  constructor(remote: Remote, onChange: () => void) {
    let settle: () => void;
    this.settled = new Promise((resolve) => (settle = resolve));
    const changed = (): void => {
      if (this.link.isSettled && !(this.link.live && this.lastReport.isPartial)) settle();
      onChange();
    };
    this.link = new ReconnectingLink(remote, {
      onChange: changed,
      onReport: (report, isFirst) => {
        this.handleReport(report, isFirst);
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
    const listed = toSourceReport(this.lastReport, {
      host: this.name,
      offset: clock.offset,
      isReachable: live !== undefined,
      choices: remote,
      verdictFor: (id) => this.gate.verdictFor(id),
      isLocalSession,
    });
    return {
      ...listed,
      remotes: [{ name: this.name, connected: live !== undefined, problem: this.problem() }],
    };
  }

  /** `key` is the row's key on the host, without the host's name. */
  attachPointOf(key: string): AttachPoint | undefined {
    return this.lastReport.rows.find(({ session }) => session.key === key)?.attachPoint;
  }

  private problem(): string | null {
    if (!this.link.live) return this.link.failure?.problem ?? null;
    if (this.lastReport.problem) return `${this.name}: ${this.lastReport.problem}`;
    const missing = this.lastReport.total - this.lastReport.rows.length;
    return missing > 0 ? `The list leaves out ${plural(missing, 'session')} on ${this.name}.` : null;
  }

  private handleReport(report: HostReport, isFirstOfLink: boolean): void {
    const isFromTheStart = this.lastReport === NO_REPORT && this.link.failureCount === 0;
    const timing = isFromTheStart ? 'first' : isFirstOfLink ? 'late' : 'live';
    this.gate.judgeAll(listAlertables(report, this.link.clock.offset), timing, Date.now());
    this.lastReport = report;
  }
}
