// Runs several sources as one. The monitor does this on the user's machine, and so does ccperch's copy on a host.
import type { Tab } from '../model/place';
import type { Row } from '../model/row';
import { oneLine } from '../model/text';
import { logFailure } from '../system/failure-log';
import { errorMessage } from '../system/files';
import type { Source, SourceReport } from './source';

/** How soon to ask for another report after a source has failed to give one. */
export const RETRY_MS = 1000;

/** A row, and the source that can act on it. */
export interface SourcedRow {
  row: Row;
  source: Source;
}

export interface GroupReport extends Required<SourceReport> {
  sourcedRows: SourcedRow[];
}

/** No method throws. A source that fails loses only its own rows, and the report's `problems` say why. */
export class SourceGroup {
  /** The problem of each source that threw as it started. Such a source is asked nothing more. */
  private readonly notStarted = new Map<Source, string>();
  /** The problem of each source whose last report threw. */
  private readonly failing = new Map<Source, string>();

  constructor(private readonly sources: readonly Source[]) {}

  get isAnyFailing(): boolean {
    return this.failing.size > 0;
  }

  private get started(): Source[] {
    return this.sources.filter((source) => !this.notStarted.has(source));
  }

  start(onChange: () => void): void {
    for (const source of this.sources) {
      try {
        source.start(onChange);
      } catch (error) {
        noteProblem(this.notStarted, source, error);
      }
    }
  }

  stop(): void {
    for (const source of this.sources) attempt(() => source.stop());
  }

  refresh(): void {
    for (const source of this.started) attempt(() => source.refresh());
  }

  wake(): void {
    for (const source of this.started) attempt(() => source.wake());
  }

  /** Resolves once each source has a complete report, or has failed. */
  async settled(isWanted: (source: Source) => boolean = () => true): Promise<void> {
    await Promise.allSettled(this.started.filter(isWanted).map(async (source) => source.settled()));
  }

  report(now: number): GroupReport {
    const sourcedRows: SourcedRow[] = [];
    const reports = this.sources.map((source) => {
      const report = this.reportFrom(source, now);
      for (const row of report.rows) sourcedRows.push({ row, source });
      return report;
    });
    return { ...combineReports(reports), sourcedRows };
  }

  private reportFrom(source: Source, now: number): SourceReport {
    const problem = this.notStarted.get(source);
    if (problem) return { rows: [], problems: [problem] };
    try {
      const report = source.report(now);
      this.failing.delete(source);
      return report;
    } catch (error) {
      return { rows: [], problems: [noteProblem(this.failing, source, error)] };
    }
  }
}

/** Returns the sentence for the user. A problem that lasts is logged only once. */
function noteProblem(problems: Map<Source, string>, source: Source, error: unknown): string {
  const problem = `${source.name ?? 'Some sessions'} can't be shown: ${oneLine(errorMessage(error))}`;
  if (problems.get(source) !== problem) logFailure('app', problem);
  problems.set(source, problem);
  return problem;
}

/** Does the work, and logs an error instead of throwing it. */
export function attempt(work: () => void): void {
  try {
    work();
  } catch (error) {
    logFailure('app', error);
  }
}

export const combineReports = (reports: readonly SourceReport[]): Required<SourceReport> => ({
  rows: reports.flatMap(({ rows }) => rows),
  ended: reports.flatMap(({ ended = [] }) => ended),
  limits: reports.flatMap(({ limits = [] }) => limits),
  remotes: reports.flatMap(({ remotes = [] }) => remotes),
  problems: reports.flatMap(({ problems = [] }) => problems),
});

/** What the terminals call each row's tab, by the row's key. Each source is asked once, and one that fails is left out. */
export async function describeTabs(sourcedRows: readonly SourcedRow[]): Promise<Record<string, Tab>> {
  const answers = [...new Set(sourcedRows.map(({ source }) => source))].map((source) => {
    const rows = sourcedRows.filter((each) => each.source === source).map(({ row }) => row);
    return source.tabsOf(rows).catch(() => ({}));
  });
  return Object.assign({}, ...(await Promise.all(answers))) as Record<string, Tab>;
}
