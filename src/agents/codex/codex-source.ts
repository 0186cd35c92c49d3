import { isDeepStrictEqual } from 'node:util';
import type { Arrival } from '../../model/arrival';
import type { Place, Tab } from '../../model/place';
import { wantsAttention, type EndedRow, type Row } from '../../model/row';
import { codexHomes, HOMES_FILE } from './install/homes';
import { FolderEvents } from '../../system/folder-events';
import { focus } from '../../terminals/focus';
import { PanesInFront } from '../../terminals/in-front/panes-in-front';
import { tabsOf } from '../../terminals/tabs';
import type { Actions, Source, SourceReport } from '../source';
import { seenNote } from './activity';
import { conversationOf } from './conversation';
import { NOTES_FILE } from './notes';
import { fullRequestOf } from './requests/full-request';
import type { CodexRow } from './rows';
import { Sessions } from './sessions';
import { CODEX_FOLDER } from './folder';

/** Codex's sessions on this machine. While Codex is off, it only listens for being switched on. */
export class CodexSource implements Source {
  readonly name = "Codex's sessions";
  private onChange = (): void => undefined;
  private ourFiles?: FolderEvents;
  private sessions?: Sessions;
  private ended: EndedRow[] = [];
  private readonly panes = new PanesInFront(() => this.onChange());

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

  report(now: number): SourceReport {
    const { rows = [], ended = [], limits } = this.sessions?.report(now) ?? {};
    this.ended = ended;
    this.panes.follow(placesOf(rows.filter((row) => row.place.pid && wantsAttention(row))));
    return {
      rows: rows.map(
        ({ session, place, alertCauses, reviewAt, turnBeganAt, glancedAt, formerIds, restrictions }) => ({
          session,
          place,
          alertCauses,
          reviewAt,
          turnBeganAt,
          glancedAt,
          formerIds,
          restrictions,
          isInFront: this.panes.isInFront(session.key),
        }),
      ),
      ended,
      limits,
    };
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

  hasSession(id: string): boolean {
    return [...(this.sessions?.rows ?? []), ...this.ended].some(({ session }) => session.id === id);
  }

  tabsOf(rows: readonly Row[]): Promise<Record<string, Tab>> {
    return tabsOf(placesOf(rows));
  }

  readonly actions: Partial<Actions> = {
    goTo: async (row) => inOneOfSeveral(this.latest(row)) ?? focus(row.place),
    markRead: async (row, { how }) => {
      const { thread } = this.latest(row) ?? {};
      if (thread) await this.sessions?.notes.change(thread.id, thread.home, seenNote(thread, how));
      return null;
    },
    readRequest: (row, { requestId }) => {
      const request = this.latest(row)?.requests.find(({ id }) => id === requestId);
      return Promise.resolve(request ? fullRequestOf(request) : null);
    },
    readConversation: (row) => {
      const { thread } = this.latest(row) ?? {};
      return Promise.resolve(thread ? conversationOf(thread) : null);
    },
  };

  /** The row that is shown can be a moment old. */
  private latest({ session }: Row): CodexRow | undefined {
    return this.sessions?.rows.find((row) => row.session.key === session.key);
  }

  /** Without a name, any may have changed. */
  private readOurFiles(name?: string): void {
    if (name && name !== HOMES_FILE && name !== NOTES_FILE) return;
    if (name !== NOTES_FILE) this.followHomes(codexHomes());
    this.sessions?.notes.read();
    this.onChange();
  }

  private followHomes(folders: string[]): void {
    if (isDeepStrictEqual(folders.sort(), this.sessions?.folders ?? [])) return;
    this.sessions?.close();
    this.sessions = folders.length > 0 ? new Sessions(folders, () => this.onChange()) : undefined;
  }
}

const placesOf = (rows: readonly Row[]): Map<string, Place> =>
  new Map(rows.map(({ session, place }) => [session.key, place]));

/** A wrong tab is worse than none. */
function inOneOfSeveral(row?: CodexRow): Arrival | undefined {
  if (!row || row.pid || row.terminals.length === 0) return undefined;
  const ttys = row.terminals.flatMap(({ tty }) => tty ?? []).join(' or ');
  return { moved: false, problem: `Codex doesn't say which terminal this session is in. Look on ${ttys}.` };
}
