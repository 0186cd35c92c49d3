import type { Arrival } from '../../model/arrival';
import type { Tab } from '../../model/place';
import type { AnswerOutcome, FullRequest } from '../../model/request';
import type { Row } from '../../model/row';
import { recordVisit } from '../../protocol/state-file';
import { focus } from '../../terminals/focus';
import type { Source, SourceReport } from '../source';
import { FollowedFiles } from './followed-files';
import { rowsFrom } from './rows';

const PROCESS_CHECK_MS = 2000;
/** Files are also looked at on every third check, because their events can be dropped. */
const CHECKS_PER_POLL = 3;

/** The sessions on this machine. */
export class LocalSource implements Source {
  private files?: FollowedFiles;
  private lastRows: ReadonlyMap<string, Row> = new Map();
  private timer?: NodeJS.Timeout;

  start(onChange: () => void): void {
    const files = (this.files = new FollowedFiles(onChange));
    let checks = 0;
    this.timer = setInterval(() => {
      if (files.liveness.check()) onChange();
      if (++checks % CHECKS_PER_POLL === 0) files.poll();
    }, PROCESS_CHECK_MS);
  }

  stop(): void {
    clearInterval(this.timer);
    this.files?.close();
  }

  report(now: number): SourceReport {
    this.lastRows =
      this.files?.withEvidence((evidence) => rowsFrom(evidence, this.lastRows, now)) ?? new Map();
    return { rows: [...this.lastRows.values()] };
  }

  settled(): Promise<void> {
    return Promise.resolve();
  }

  tabsOf(): Promise<Record<string, Tab>> {
    return Promise.resolve({});
  }

  readRequest(): Promise<FullRequest | undefined> {
    return Promise.resolve(undefined);
  }

  answer(): Promise<AnswerOutcome> {
    return Promise.resolve({ status: 'refused', message: 'Answer in the terminal.' });
  }

  refresh(): void {
    this.files?.poll();
  }

  wake(): void {
    this.files?.liveness.forget();
    this.refresh();
  }

  goTo({ place }: Row): Promise<Arrival> {
    return focus(place);
  }

  markRead({ session }: Row): Promise<void> {
    return recordVisit(session.id);
  }
}
