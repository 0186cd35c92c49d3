// codex/threads.json: what we know of a thread that Codex's own files don't say. It holds no conversation's text.
import * as v from 'valibot';
import { Pid, SessionId } from '../../model/ids';
import { logFailure } from '../../system/failure-log';
import { listOf, StoredFile } from '../../system/stored-file';
import { lenient, maybeFlag, maybeNumber } from '../../system/lenient';
import { REMEMBERED_MS } from '../../model/session';
import { CODEX_FOLDER } from './folder';

export const NOTES_FILE = 'threads.json';

const Note = v.looseObject({
  id: SessionId,
  home: v.string(),
  /** When the note last changed. */
  at: v.number(),
  /** Whether a terminal was showing it. */
  isOpen: maybeFlag,
  /** The terminal that was seen to open it, for a monitor that starts later. */
  terminal: lenient(v.object({ pid: Pid, openedAt: v.number() })),
  /** The arguments of that terminal that restrict it. Null when they can't be repeated. */
  restrictions: lenient(v.nullable(v.array(v.string()))),
  /** The threads that its terminal showed before each /clear or /new. */
  formerIds: lenient(v.array(v.string())),
  /** When the turn began whose ending was visited or glanced at. Those two stamps hold for no other turn. */
  seenTurn: maybeNumber,
  visitedAt: maybeNumber,
  glancedAt: maybeNumber,
  /** When its terminal was closed under it. */
  cutOffAt: maybeNumber,
});

export type Note = v.InferOutput<typeof Note>;

const FORMAT = {
  schema: v.object({ version: v.literal(1), threads: listOf(Note) }),
  fresh: { version: 1 as const, threads: [] },
};

/** An open thread's note can outlast a crash, which is the only way for one to get this old. */
const OPEN_KEPT_MS = 30 * REMEMBERED_MS;

const withChange = (notes: readonly Note[], change: Note): Note[] => [
  ...notes.filter(
    ({ id, at, isOpen }) => id !== change.id && change.at - at < (isOpen ? OPEN_KEPT_MS : REMEMBERED_MS),
  ),
  { ...notes.find(({ id }) => id === change.id), ...change },
];

/** The app and the commands share them. */
export class Notes {
  private readonly file = new StoredFile(CODEX_FOLDER.file(NOTES_FILE), FORMAT);
  all: Note[] = [];
  private writes = Promise.resolve();

  of(thread: string): Note | undefined {
    return this.all.find(({ id }) => id === thread);
  }

  read(): void {
    this.all = this.file.read().threads;
  }

  /** The change holds at once here. Resolves when it is stored, and never rejects. */
  change(id: string, home: string, fields: Partial<Note>): Promise<void> {
    const change = { ...fields, id, home, at: Date.now() };
    this.all = withChange(this.all, change);
    const store = async (): Promise<void> => {
      await this.file.update(({ version, threads }) => ({ version, threads: withChange(threads, change) }));
    };
    return (this.writes = this.writes.then(store).catch((error) => logFailure('app', error)));
  }

  settled(): Promise<void> {
    return this.writes;
  }
}
