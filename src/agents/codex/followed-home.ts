// One of Codex's homes: its threads, the processes that run them, and the terminals that show them.
import { readText, statOf } from '../../system/files';
import { whereIs } from '../../system/pid-domain';
import { CODEX_FOLDER } from './folder';
import { CodexLog, ROWS_ARRIVE_WITHIN_MS } from './log/log';
import type { Note, Notes } from './notes';
import { isInternal, NO_ROLLOUT } from './rollout/rollout';
import { withLikelyTerminals } from './terminals/likely';
import { findOpenings, isSettled, MARKER_DELAY_MS, narrowDown, type Opening } from './terminals/openings';
import { ProcessList } from './terminals/process-list';
import { findOnScreen, type Placed } from './terminals/screens';
import { parentOf, type Thread } from './thread';
import { ThreadFiles, type Lock } from './thread-files';

/** While a thread's terminal is in doubt, the daemon's connections are counted again at these ages of the opening. */
const RECOUNT_AT_MS = [500, 1200, 2500, 6000];

export interface HomeState {
  threads: Thread[];
  onScreen: Placed[];
  openings: Opening[];
  /** False while a thread has been opened that the list of processes doesn't cover yet. */
  isComplete: boolean;
}

export class FollowedHome {
  readonly files: ThreadFiles;
  readonly processes: ProcessList;
  readonly log: CodexLog;
  /** Until this time, a thread's terminal may become known although no file changes. */
  learnsUntil = 0;

  constructor(
    readonly home: string,
    private readonly notes: Notes,
    onChange: () => void,
  ) {
    this.files = new ThreadFiles(home, onChange);
    this.processes = new ProcessList(home, this.files, onChange);
    this.log = new CodexLog(home);
  }

  /** Finds the threads that are loaded or have a note that matters. Only their rollouts are followed from then on. */
  update(now: number): HomeState {
    const { files, processes } = this;
    const noted = this.notes.ofThisMachine.filter(
      (note) => note.home === this.home && (note.isOpen || note.isInBackground || note.cutOffAt),
    );
    const ids = new Set([...files.locks.map(({ thread }) => thread), ...noted.map(({ id }) => id)]);
    files.rollouts.follow(ids);

    const threads = [...ids].map((id) => this.readThread(id));
    // A subagent runs where its parent does, which is known before the processes have been listed again.
    for (const thread of threads.filter(({ lock, rollout }) => lock && isInternal(rollout)))
      thread.server ??= parentOf(thread, threads)?.server;
    const openings = this.findAllOpenings(threads, now);
    const doubts = openings.filter((opening) => !isSettled(opening));
    this.learnsUntil = Math.max(0, ...doubts.map(({ at }) => at + 2 * ROWS_ARRIVE_WITHIN_MS));
    processes.update([
      ...(noted.some(({ isOpen }) => isOpen) && processes.listedAt === 0 ? ['a terminal was open'] : []),
      // A new server can take over a killed one's lock without a change to the file.
      ...threads.flatMap(({ id, lock, server, rollout: { turn } }) =>
        lock && !server && turn ? [`${id} ${turn.id}`] : [],
      ),
      ...doubts.map(
        ({ at }) => `${at} ${RECOUNT_AT_MS.findLast((age) => age <= now - at)} ${files.locks.length}`,
      ),
    ]);

    const own = threads.filter((thread) => !isInternal(thread.rollout) && !parentOf(thread, threads));
    const terminals = processes.running.filter(({ role }) => role === 'terminal');
    const isComplete =
      (processes.listedAt > 0 || !noted.some(({ isOpen }) => isOpen)) &&
      files.locks.every((lock) => processes.covers(lock));
    return { threads, openings, onScreen: findOnScreen(own, openings, terminals, now), isComplete };
  }

  private readThread(id: string): Thread {
    const { files, processes, home, log } = this;
    const lock = files.locks.find(({ thread }) => thread === id);
    const server = lock && processes.running.find(({ threads }) => threads.includes(id));
    const markedAt = (lock ? lock.markedAt : files.markedAt(id)) ?? 0;
    const note = this.notes.of(id);
    const loadedAt = lock?.loadedAt ?? note?.openings?.[0]?.at ?? 0;
    return {
      id,
      home,
      log,
      rollout: files.rollouts.of(id)?.rollout ?? NO_ROLLOUT,
      title: files.titles.of(id),
      lock,
      server,
      isServerStopped: server !== undefined && processes.isStopped(server.pid),
      hasLostServer: lock !== undefined && !server && processes.covers(lock) && wasTakenHere(lock, note),
      markedAt,
      openedAt: Math.max(loadedAt, markedAt),
      note,
    };
  }

  private findAllOpenings(threads: readonly Thread[], now: number): Opening[] {
    const { running, listedAt, isCurrent } = this.processes;
    const clients = running.filter(({ role, threads }) => role === 'terminal' && threads.length === 0);
    const inDaemon = threads.filter(
      ({ server, rollout }) => server?.role === 'daemon' && !isInternal(rollout),
    );
    // A lone thread whose terminal is known leaves the log nothing to tell.
    const needsLog =
      inDaemon.length > 1 || clients.length > 1 || !inDaemon[0]?.note?.openings?.every(isSettled);

    const found = threads.flatMap((thread): Opening[] => {
      const { id, lock, server, note, markedAt, rollout } = thread;
      const noted = note?.openings ?? [];
      if (isInternal(rollout)) return [];
      if (!lock || !server || !this.processes.covers(lock))
        return noted.map((opening) => ({ ...opening, thread: id, kind: 'other' }));
      if (markedAt === 0 && rollout.header?.originator !== 'codex-tui') return [];
      if (server.role === 'terminal')
        return [{ thread: id, kind: 'other', at: thread.openedAt, pids: [server.pid] }];
      if (server.role !== 'daemon') return [];

      const requests = needsLog ? this.log.clientRequests(id) : [];
      return findOpenings(lock, { noted, requests, clients, listedAt }).map((opening) => {
        const load = requests.find(({ loadId, at }) => loadId && at >= opening.at);
        const isOpenQuestion = load && opening.kind === 'load' && !isSettled(opening);
        return isOpenQuestion
          ? { ...opening, reached: this.log.terminalsReached(load, opening.at, now) }
          : opening;
      });
    });
    const mayYetBeMarked = ({ markedAt, openedAt }: Thread): boolean =>
      markedAt === 0 && listedAt - openedAt < MARKER_DELAY_MS;
    const noted = ({ thread, at }: Opening): boolean =>
      this.notes.of(thread)?.openings?.some((each) => each.at === at) ?? false;
    const hasEveryThread = isCurrent && !inDaemon.some(mayYetBeMarked);
    const narrowed = narrowDown(found, clients, hasEveryThread);
    // An opening that only the log tells of may be by a client that is no terminal, so it casts no doubt on any.
    return withLikelyTerminals(narrowed, hasEveryThread ? clients : []).filter(
      (opening) => opening.kind !== 'other' || isSettled(opening) || noted(opening),
    );
  }
}

/**
 * A lock that no process holds here may be held on another machine, or in a container, that shares the home. It is
 * this machine's only if a monitor or our hook has seen the thread here since it was loaded.
 */
function wasTakenHere({ thread, loadedAt }: Lock, note?: Note): boolean {
  if (note && (note.isOpen || note.isInBackground) && note.at >= Math.floor(loadedAt)) return true;
  const file = CODEX_FOLDER.file(`machine-${thread}`);
  const pidDomain = (statOf(file)?.mtimeMs ?? 0) >= loadedAt ? readText(file)?.trim() : undefined;
  return !!pidDomain && whereIs({ pidDomain }) === 'here';
}
