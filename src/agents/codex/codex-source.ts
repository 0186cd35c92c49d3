import { isDeepStrictEqual } from 'node:util';
import type { Arrival } from '../../model/arrival';
import { realPathOf } from '../../system/files';
import { FolderEvents } from '../../system/folder-events';
import { focus } from '../../terminals/focus';
import { LocalSource } from '../local-source';
import type { Actions, Source, SourceReport } from '../source';
import { seenNote } from './activity';
import { CODEX_FOLDER } from './folder';
import { codexHomes, defaultHome, HOMES_FILE } from './install/homes';
import { NOTES_FILE } from './notes';
import { CALL_FILE_NAME } from './requests/approval';
import { fullRequestOf } from './requests/full-request';
import type { CodexRow } from './rows';
import { Sessions } from './sessions';
import { readTurn } from './turn/thread-turn';

/** Codex's sessions on this machine. While Codex is off, it only listens for being switched on. */
export class CodexSource extends LocalSource<CodexRow> implements Source {
  readonly name = "Codex's sessions";
  private ourFiles?: FolderEvents;
  private sessions?: Sessions;

  start(onChange: () => void): void {
    this.onChange = onChange;
    this.ourFiles = new FolderEvents(CODEX_FOLDER.path, (name) => this.readOurFiles(name));
    this.followHomes(codexHomes());
  }

  stop(): void {
    this.onChange = () => undefined;
    this.ourFiles?.close();
    this.followHomes([]);
    this.panes.stop();
  }

  protected readSessions(now: number): SourceReport & { rows: CodexRow[] } {
    return this.sessions?.report(now) ?? { rows: [] };
  }

  async settled(): Promise<void> {
    await this.sessions?.settled();
    this.report(Date.now());
    await this.panes.settled();
  }

  refresh(): void {
    this.ourFiles?.repair();
    this.readOurFiles();
    this.sessions?.poll();
  }

  wake(): void {
    this.sessions?.wake();
    this.refresh();
  }

  readonly actions: Partial<Actions> = {
    goTo: async (row) => inOneOfSeveral(this.newestRow(row)) ?? focus(row.place),
    markRead: async (row, { how }) => {
      const { thread } = this.newestRow(row) ?? {};
      if (thread)
        await this.sessions?.notes.change([{ id: thread.id, home: thread.home, ...seenNote(thread, how) }]);
      return null;
    },
    readRequest: (row, { requestId }) => {
      const request = this.newestRow(row)?.requests.find(({ id }) => id === requestId);
      return Promise.resolve(request ? fullRequestOf(request) : null);
    },
    readTurn: async (row, input) => {
      const newest = this.newestRow(row);
      return newest ? readTurn(newest, input) : null;
    },
  };

  /** Without a name, any may have changed. */
  private readOurFiles(name?: string): void {
    if (name && CALL_FILE_NAME.test(name)) return this.sessions?.noticeCall();
    if (name && name !== HOMES_FILE && name !== NOTES_FILE) return;
    if (name !== NOTES_FILE) this.followHomes(codexHomes());
    this.sessions?.notes.read();
    this.onChange();
  }

  private followHomes(names: string[]): void {
    // Links can give one home several names. Its usual name is kept if it is among them.
    const usualLast = names.toSorted((a, b) => Number(a === defaultHome()) - Number(b === defaultHome()));
    const folders = [...new Map(usualLast.map((name) => [realPathOf(name), name])).values()];
    if (isDeepStrictEqual(folders.sort(), this.sessions?.folders ?? [])) return;
    this.sessions?.close();
    this.sessions = folders.length > 0 ? new Sessions(folders, () => this.onChange()) : undefined;
  }
}

/** A wrong tab is worse than none. */
function inOneOfSeveral(row?: CodexRow): Arrival | undefined {
  if (!row || row.pid || row.terminals.length === 0) return undefined;
  const ttys = row.terminals.flatMap(({ tty }) => tty ?? []).join(' or ');
  return { moved: false, problem: `Codex doesn't say which terminal this session is in. Look on ${ttys}.` };
}
