// A source that fails costs only its own rows, and the user is told.
import { oneLine } from '../model/text';
import { logFailure } from '../system/failure-log';
import type { Source, SourceReport } from '../agents/source';
import { errorMessage } from '../system/files';

export class SourceFailures {
  /** Those that threw as they started, which are asked nothing more. */
  private readonly notStarted = new Map<Source, string>();
  /** Those whose last report threw. */
  private readonly failing = new Map<Source, string>();

  get isAnyFailing(): boolean {
    return this.failing.size > 0;
  }

  start(source: Source, onChange: () => void): void {
    try {
      source.start(onChange);
    } catch (error) {
      this.note(this.notStarted, source, error);
    }
  }

  reportOf(source: Source, now: number): SourceReport {
    const problem = this.notStarted.get(source);
    if (problem) return { rows: [], problems: [problem] };
    try {
      const report = source.report(now);
      this.failing.delete(source);
      return report;
    } catch (error) {
      return { rows: [], problems: [this.note(this.failing, source, error)] };
    }
  }

  /** A failure that lasts is logged once. */
  private note(known: Map<Source, string>, source: Source, error: unknown): string {
    const problem = `${source.name ?? 'Some sessions'} can't be shown: ${oneLine(errorMessage(error))}`;
    if (known.get(source) !== problem) logFailure('app', problem);
    known.set(source, problem);
    return problem;
  }
}
