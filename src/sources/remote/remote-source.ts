import type { Arrival } from '../../model/arrival';
import type { Tab } from '../../model/place';
import { TOO_LATE, type Answer, type AnswerOutcome, type FullRequest } from '../../model/request';
import type { Row } from '../../model/row';
import type { FolderEvents } from '../../system/folder-events';
import type { Reading, Source, SourceReport } from '../source';
import { farId } from './hosts/adopt';
import { Host } from './hosts/host';
import { answerFarRequest, readFarRequest } from './hosts/requests';
import { farTabs, goToFarSession } from './hosts/tabs';
import { followRemotes, readRemotes } from './remotes-file';

const MARKING_MS = 3000;

/** The sessions on the machines in remotes.json. With none there, it has no timer and no process. */
export class RemoteSource implements Source {
  private readonly hosts = new Map<string, Host>();
  private fileEvents?: FolderEvents;
  private onChange = (): void => undefined;

  constructor(private readonly isLocalSession: (id: string) => boolean) {}

  start(onChange: () => void): void {
    this.onChange = onChange;
    this.fileEvents = followRemotes(() => {
      this.matchFile();
      // A host that was added again has probably been mended.
      for (const { link } of this.hosts.values()) link.retryNow();
    });
    this.matchFile();
  }

  stop(): void {
    this.fileEvents?.close();
    for (const { link } of this.hosts.values()) link.stop();
    this.hosts.clear();
  }

  report(): SourceReport {
    return combined([...this.hosts.values()].map((host) => host.report(this.isLocalSession)));
  }

  async settled(): Promise<void> {
    await Promise.all([...this.hosts.values()].map(({ settled }) => settled));
  }

  refresh(): void {
    this.fileEvents?.repair();
    this.matchFile();
    for (const { link } of this.hosts.values()) link.refresh();
  }

  wake(): void {
    for (const { link } of this.hosts.values()) link.startOver();
  }

  async goTo(row: Row): Promise<Arrival> {
    const host = this.hostOf(row);
    return host ? goToFarSession(host, farId(row.session.key)) : { moved: false };
  }

  async tabsOf(rows: readonly Row[]): Promise<Record<string, Tab>> {
    const hosts = new Set(rows.flatMap((row) => this.hostOf(row) ?? []));
    return Object.fromEntries((await Promise.all([...hosts].map(farTabs))).flat());
  }

  async markRead(row: Row, reading: Reading): Promise<void> {
    const key = farId(row.session.key);
    await this.hostOf(row)?.link.live?.call({ name: 'markRead', key, reading }, MARKING_MS);
  }

  async readRequest(row: Row, id: string): Promise<FullRequest | undefined> {
    const host = this.hostOf(row);
    return host && readFarRequest(host, farId(row.session.key), farId(id));
  }

  async answer(row: Row, id: string, answer: Answer): Promise<AnswerOutcome> {
    const host = this.hostOf(row);
    return host ? answerFarRequest(host, farId(row.session.key), farId(id), answer) : TOO_LATE;
  }

  private hostOf({ session }: Row): Host | undefined {
    return this.hosts.get(session.host ?? '');
  }

  private matchFile(): void {
    const remotes = readRemotes();
    if (remotes.length === 0 && this.hosts.size === 0) return;
    for (const [name, { link }] of this.hosts) {
      if (remotes.some((remote) => remote.name === name)) continue;
      link.stop();
      this.hosts.delete(name);
    }
    for (const remote of remotes) {
      const host = this.hosts.get(remote.name);
      if (host) host.link.remote = remote;
      else this.hosts.set(remote.name, new Host(remote, this.onChange));
    }
    this.onChange();
  }
}

const combined = (reports: SourceReport[]): SourceReport => ({
  rows: reports.flatMap(({ rows }) => rows),
  ended: reports.flatMap(({ ended = [] }) => ended),
  limits: reports.flatMap(({ limits = [] }) => limits),
  remotes: reports.flatMap(({ remotes = [] }) => remotes),
});
