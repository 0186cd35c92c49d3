// codex/threads.json: what we know of a thread that Codex's own files don't say. The app and the commands share it, so
// that a monitor which starts now agrees with one that has been running. It holds no text of any conversation.
import { isDeepStrictEqual } from 'node:util';
import * as v from 'valibot';
import { Pid, SessionId } from '../../model/ids';
import { REMEMBERED_MS } from '../../model/session';
import { logFailure } from '../../system/failure-log';
import { lenient, maybeFlag, maybeNumber, maybeText } from '../../system/lenient';
import { ownPidDomain, whereIs } from '../../system/pid-domain';
import { listOf, StoredFile } from '../../system/stored-file';
import { CODEX_FOLDER } from './folder';

export const NOTES_FILE = 'threads.json';

const Opening = v.object({
  at: v.number(),
  pids: v.array(v.number()),
  connection: maybeText,
  likely: maybeNumber,
});

const Note = v.looseObject({
  id: SessionId,
  home: v.string(),
  /** When the note last changed. */
  at: v.number(),
  /** The machine or container that wrote the note. Its pids mean nothing elsewhere. */
  pidDomain: maybeText,
  /** Whether a terminal was showing the thread. */
  isOpen: maybeFlag,
  /** Whether the thread has worked with no terminal showing it, and still has its row. */
  isInBackground: maybeFlag,
  /** When terminals turned to the thread, and which they may have been. */
  openings: lenient(v.array(Opening)),
  /** The key of each of the thread's rows, with the terminal that the row stands for. */
  rows: lenient(v.array(v.object({ key: v.string(), terminal: lenient(Pid) }))),
  /** The arguments of its terminal that restrict it. Null when they can't be repeated. */
  restrictions: lenient(v.nullable(v.array(v.string()))),
  /** The threads that its terminal showed before each /clear or /new. */
  formerIds: lenient(v.array(v.string())),
  /** When the turn began whose ending was visited or glanced at. The stamps below belong to that turn. */
  seenTurn: maybeNumber,
  visitedAt: maybeNumber,
  glancedAt: maybeNumber,
  /** When the user put the turn's question away without answering it. That lasts until the user's next message. */
  dismissedAt: maybeNumber,
  /** When its terminal was closed under it, or its server was killed. */
  cutOffAt: maybeNumber,
});

export type Note = v.InferOutput<typeof Note>;

export type NoteChange = Partial<Note> & Pick<Note, 'id' | 'home'>;

const FORMAT = {
  schema: v.object({ version: v.literal(1), threads: listOf(Note) }),
  fresh: { version: 1 as const, threads: [] },
};

/** The note of a thread that is on screen, or has an unread result, is kept for this long after its last change. */
const IN_USE_KEPT_MS = 30 * REMEMBERED_MS;

const isFromThisMachine = ({ pidDomain }: Note): boolean => whereIs({ pidDomain }) === 'here';

function withChange(notes: readonly Note[], change: Note): Note[] {
  const isKept = ({ at, isOpen, isInBackground }: Note): boolean =>
    change.at - at < (isOpen || isInBackground ? IN_USE_KEPT_MS : REMEMBERED_MS);
  const before = notes.find((note) => note.id === change.id && isFromThisMachine(note));
  return [...notes.filter((note) => note.id !== change.id && isKept(note)), { ...before, ...change }];
}

const asStored = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));

export class Notes {
  ofThisMachine: Note[] = [];
  private readonly file = new StoredFile(CODEX_FOLDER.file(NOTES_FILE), FORMAT);
  private unwritten: Note[] = [];
  private lastRecorded = new Map<string, NoteChange>();
  private writes = Promise.resolve();

  of(thread: string): Note | undefined {
    return this.ofThisMachine.find(({ id }) => id === thread);
  }

  read(): void {
    this.ofThisMachine = this.unwritten
      .reduce(withChange, this.file.read().threads)
      .filter(isFromThisMachine);
  }

  /** The changes hold at once in this process. Resolves when they are stored, and never rejects. */
  change(changes: readonly NoteChange[]): Promise<void> {
    const stamped = changes.map((change) => ({ ...change, at: Date.now(), pidDomain: ownPidDomain() }));
    this.ofThisMachine = stamped.reduce(withChange, this.ofThisMachine);
    this.unwritten.push(...stamped);
    return (this.writes = this.writes.then(() => this.write()).catch((error) => logFailure('app', error)));
  }

  /**
   * Stores what this monitor makes of the threads, where that has changed. Another monitor may be a moment ahead or
   * behind, so a note that differs is not overwritten until this monitor's own view changes.
   */
  record(views: readonly NoteChange[]): void {
    const isNew = (view: NoteChange): boolean => !isDeepStrictEqual(view, this.lastRecorded.get(view.id));
    const isNoted = (view: NoteChange): boolean =>
      Object.entries(view).every(([field, value]) =>
        isDeepStrictEqual(asStored(value), asStored(this.of(view.id)?.[field])),
      );
    const changes = views.filter((view) => isNew(view) && !isNoted(view));
    this.lastRecorded = new Map(views.map((view) => [view.id, view]));
    if (changes.length > 0) void this.change(changes);
  }

  settled(): Promise<void> {
    return this.writes;
  }

  private async write(): Promise<void> {
    const changes = [...this.unwritten];
    if (changes.length === 0) return;
    await this.file.update(({ version, threads }) => ({
      version,
      threads: changes.reduce(withChange, threads),
    }));
    this.unwritten = this.unwritten.slice(changes.length);
  }
}
