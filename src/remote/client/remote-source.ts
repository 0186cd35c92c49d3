import { ActionName, ACTIONS, type InputOf } from '../../model/actions';
import type { Tab } from '../../model/place';
import type { Row } from '../../model/row';
import type { FolderEvents } from '../../system/folder-events';
import type { Actions, Source, SourceReport } from '../../agents/source';
import { idOnHost } from './hosts/rows';
import { Host } from './hosts/host';
import { actOnHost } from './hosts/actions';
import { tabsOnHost, goToSessionOn } from './hosts/tabs';
import { followRemotes, readRemotes } from './remotes-file';
import { combineReports } from '../../agents/source-group';

const TRIAL_TIMEOUT_MS = 30_000;

/** The sessions on the machines in remotes.json. With none there, it has no timer and no process. */
export class RemoteSource implements Source {
  readonly name = 'The sessions on other machines';
  private readonly hosts = new Map<string, Host>();
  private fileEvents?: FolderEvents;
  private onChange = (): void => undefined;

  /** If `hostNames` is given, the source logs in to those hosts only. */
  constructor(
    private readonly isLocalSession: (id: string) => boolean,
    private readonly hostNames?: readonly string[],
  ) {}

  start(onChange: () => void): void {
    this.onChange = onChange;
    this.fileEvents = followRemotes(() => this.syncWithFile());
    this.syncWithFile();
  }

  stop(): void {
    this.fileEvents?.close();
    for (const { link } of this.hosts.values()) link.stop();
    this.hosts.clear();
  }

  report(): SourceReport {
    const hosts = [...this.hosts.values()];
    return combineReports(
      hosts.map((host) => {
        const report = host.report(this.isLocalSession);
        return hostThatShowsRows(host, hosts) === host ? report : { rows: [], remotes: report.remotes };
      }),
    );
  }

  async settled(): Promise<void> {
    await Promise.all([...this.hosts.values()].map(({ settled }) => settled));
  }

  /** Has a connected host send a trial event through its hooks. Returns why it was lost, if it was. */
  async tryHooks(name: string): Promise<string | undefined> {
    const reply = await this.hosts.get(name)?.link.live?.call({ name: 'trial' }, TRIAL_TIMEOUT_MS);
    const problem = reply ? reply.problem : 'The trial of its hooks gave no result';
    return problem && `${name}: ${problem}.`;
  }

  refresh(): void {
    this.fileEvents?.repair();
    this.syncWithFile();
    for (const { link } of this.hosts.values()) link.refresh();
  }

  wake(): void {
    for (const { link } of this.hosts.values()) link.wake();
  }

  hasSession(id: string): boolean {
    const { rows, ended = [] } = this.report();
    return [...rows, ...ended].some(({ session }) => session.id === id);
  }

  readonly actions: Partial<Actions> = {
    ...Object.fromEntries(ActionName.options.map((name) => [name, this.forwardAction(name)])),
    // The session's pane is on the host, but the tab that shows it is on this machine.
    goTo: async (row) => {
      const host = this.hostOf(row);
      return host ? goToSessionOn(host, idOnHost(row.session.key)) : { moved: false };
    },
  };

  async tabsOf(rows: readonly Row[]): Promise<Record<string, Tab>> {
    const hosts = new Set(rows.flatMap((row) => this.hostOf(row) ?? []));
    return Object.fromEntries((await Promise.all([...hosts].map(tabsOnHost))).flat());
  }

  private forwardAction(name: ActionName): (row: Row, input: InputOf<ActionName>) => Promise<unknown> {
    return async (row, input) => {
      const host = this.hostOf(row);
      return host ? actOnHost(host, name, row.session.key, input) : ACTIONS[name].whenGone;
    };
  }

  private hostOf({ session }: Row): Host | undefined {
    return this.hosts.get(session.host ?? '');
  }

  private syncWithFile(): void {
    const remotes = readRemotes().filter(({ name }) => this.hostNames?.includes(name) ?? true);
    if (remotes.length === 0 && this.hosts.size === 0) return;
    for (const [name, { link }] of this.hosts) {
      if (remotes.some((remote) => remote.name === name)) continue;
      link.stop();
      this.hosts.delete(name);
    }
    for (const remote of remotes) {
      const host = this.hosts.get(remote.name);
      if (host) host.link.follow(remote);
      else this.hosts.set(remote.name, new Host(remote, this.onChange));
    }
    this.onChange();
  }
}

/**
 * Two names can lead to one machine and home, as when a cluster's login name picks a node that is also in the list.
 * Its rows are then shown once, under the first name that is connected.
 */
function hostThatShowsRows(host: Host, hosts: Host[]): Host {
  const { identity } = host.link;
  const names = hosts.filter(({ link }) => identity && link.identity === identity);
  return names.find(({ link }) => link.live) ?? names[0] ?? host;
}
