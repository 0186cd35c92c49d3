// On the host: the reports of its sources, as one laptop is to have them.
import type { Row } from '../../model/row';
import { logFailure } from '../../system/failure-log';
import type { Source, SourceReport } from '../../agents/source';
import { errorMessage } from '../../system/files';
import type { Choices } from '../wire/jobs';

export interface Gathered extends Required<Omit<SourceReport, 'remotes' | 'problems'>> {
  sourceOf: Map<Row, Source>;
  problem?: string;
  isPartial?: boolean;
}

/** A source that fails costs only its own rows. An agent that the laptop has not chosen is left out. */
export function gather(sources: readonly Source[], choices: Choices, now: number): Gathered {
  const isWanted = ({ agent }: { agent: string }): boolean =>
    (choices as Partial<Record<string, boolean>>)[agent] !== false;
  const all: Gathered = { rows: [], ended: [], limits: [], sourceOf: new Map() };
  for (const source of sources) {
    try {
      const { rows, ended = [], limits = [], problems = [] } = source.report(now);
      for (const row of rows) all.sourceOf.set(row, source);
      all.rows.push(...rows.filter(({ session }) => isWanted(session)));
      all.ended.push(...ended.filter(({ session }) => isWanted(session)));
      all.limits.push(...limits.filter(isWanted));
      if (problems[0]) all.problem = problems[0];
    } catch (error) {
      logFailure('app', error);
      all.problem = `${source.name ?? 'Some sessions'} can't be read: ${errorMessage(error)}`;
    }
  }
  return all;
}
