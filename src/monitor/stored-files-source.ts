// Tells the list and `status` about a stored file that can't be used as it is. It has no rows.
import path from 'node:path';
import type { Tab } from '../model/place';
import { ourFolder, withTilde } from '../system/paths';
import { remotesFile } from '../remote/client/remotes-file';
import { AGENTS } from '../agents/list';
import { preferencesFile } from '../settings/preferences-file';
import type { Source, SourceReport } from '../agents/source';
import { FolderEvents } from '../system/folder-events';

export class StoredFilesSource implements Source {
  readonly actions = {};
  private readonly files = [
    preferencesFile(),
    remotesFile(),
    ...AGENTS.map(({ accounts }) => accounts.file()),
  ];
  private problems: string[] = [];
  private events?: FolderEvents;

  start(onChange: () => void): void {
    this.events = new FolderEvents(ourFolder(), (name) => {
      if (name && !this.files.some((file) => path.basename(file.path) === name)) return;
      this.refresh();
      onChange();
    });
    this.refresh();
  }

  stop(): void {
    this.events?.close();
  }

  report(): SourceReport {
    return { rows: [], problems: this.problems };
  }

  refresh(): void {
    this.problems = this.files.flatMap((file) => {
      const { problem } = file.inspect();
      return problem ? [`${problem.replace(file.path, () => withTilde(file.path))}.`] : [];
    });
  }

  wake(): void {
    this.refresh();
  }

  settled = (): Promise<void> => Promise.resolve();
  hasSession = (): boolean => false;
  tabsOf = (): Promise<Record<string, Tab>> => Promise.resolve({});
}
