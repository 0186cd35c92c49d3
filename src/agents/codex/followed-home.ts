import { cutOffAt } from './ended';
import type { Notes } from './notes';
import { NO_ROLLOUT } from './rollout/rollout';
import type { Placed } from './rows';
import { Terminals } from './terminals/terminals';
import type { Thread } from './thread';
import { ThreadFiles } from './thread-files';

/** One of Codex's folders, with the processes that use it. */
export class FollowedHome {
  readonly files: ThreadFiles;
  readonly terminals: Terminals;

  constructor(
    private readonly home: string,
    private readonly notes: Notes,
    onChange: () => void,
  ) {
    this.files = new ThreadFiles(home, onChange);
    this.terminals = new Terminals(home, this.files, (thread) => notes.of(thread), onChange);
  }

  /** The threads that are loaded, on screen or cut off. Only their rollouts are followed from then on. */
  update(now: number): { threads: Thread[]; onScreen: Placed[] } {
    const { files, terminals } = this;
    const shown = terminals.update(now);
    const locked = files.locks.map(({ thread }) => thread);
    const cutOff = this.notes.all.filter((note) => note.home === this.home && cutOffAt(note, now));
    const ids = new Set([...locked, ...shown.map(({ thread }) => thread), ...cutOff.map(({ id }) => id)]);
    files.rollouts.follow(ids);
    terminals.lookIfDue();

    const threads = [...ids].map((id) => this.thread(id));
    const onScreen = threads.flatMap((thread) =>
      shown
        .filter((each) => each.thread === thread.id)
        .map(({ pids, pid }) => ({
          thread,
          pid,
          terminals: pids.flatMap((pid) => terminals.process(pid) ?? []),
        })),
    );
    return { threads, onScreen };
  }

  private thread(id: string): Thread {
    const host = this.terminals.hostOf(id);
    const lock = this.files.locks.find(({ thread }) => thread === id);
    return {
      id,
      home: this.home,
      rollout: this.files.rollouts.of(id)?.rollout ?? NO_ROLLOUT,
      title: this.files.titles.of(id),
      host,
      isHostStopped: host !== undefined && this.terminals.isStopped(host.pid),
      hasStaleLock: lock !== undefined && this.terminals.isStale(lock),
      markedAt: (lock ? lock.markedAt : this.files.markedAt(id)) ?? 0,
      openedAt: this.terminals.openedAt(id),
      note: this.notes.of(id),
    };
  }
}
