import path from 'node:path';
import type { Transcript } from '../../claude/transcript';
import { TranscriptTail } from '../../claude/transcript-tail';
import { FolderEvents } from '../../system/folder-events';

/** Follows the transcripts that are being asked for, and lets go of the others. */
export class FollowedTranscripts {
  private readonly followed = new Map<string, { tail: TranscriptTail; watcher: FolderEvents }>();
  private readonly wanted = new Set<string>();

  constructor(private readonly onChange: () => void) {}

  at(file: string): Transcript {
    this.wanted.add(file);
    const followed = this.followed.get(file) ?? this.follow(file);
    return followed.tail.transcript;
  }

  /** Stops following those that nobody has asked for since the last call. */
  release(): void {
    for (const [file, { watcher }] of this.followed) {
      if (this.wanted.has(file)) continue;
      watcher.close();
      this.followed.delete(file);
    }
    this.wanted.clear();
  }

  poll(): void {
    for (const { tail, watcher } of this.followed.values()) {
      watcher.repair();
      if (tail.catchUp()) this.onChange();
    }
  }

  private follow(file: string): { tail: TranscriptTail; watcher: FolderEvents } {
    const watcher = new FolderEvents(path.dirname(file), (name) => {
      if ((!name || name === path.basename(file)) && tail.catchUp()) this.onChange();
    });
    const tail = new TranscriptTail(file);
    this.followed.set(file, { tail, watcher });
    return { tail, watcher };
  }
}
