import path from 'node:path';
import { searchTitle } from '../formats/title-search';
import type { Transcript } from '../formats/transcript';
import { isSubagentTranscript } from '../formats/transcript-path';
import { TranscriptTail } from '../formats/transcript-tail';
import { rereadTurn } from '../formats/turn-search';
import { FolderEvents } from '../../../system/folder-events';

interface Followed {
  tail: TranscriptTail;
  events: FolderEvents;
}

/** Follows the transcripts that are being asked for, and lets go of the others. */
export class FollowedTranscripts {
  private readonly followed = new Map<string, Followed>();
  private readonly wanted = new Set<string>();
  /** Searches take turns, so that ten large transcripts need no more memory than one. */
  searches: Promise<void> = Promise.resolve();

  constructor(private readonly onChange: () => void) {}

  at(file: string): Transcript {
    this.wanted.add(file);
    const { transcript } = (this.followed.get(file) ?? this.follow(file)).tail;
    if (transcript.needsRereading && !isSubagentTranscript(file))
      this.searches = this.searches.then(() => this.findTurn(file));
    return transcript;
  }

  /** Stops following the transcripts that nobody has asked for since the last call. */
  release(): void {
    for (const [file, { events }] of this.followed) {
      if (this.wanted.has(file)) continue;
      events.close();
      this.followed.delete(file);
    }
    this.wanted.clear();
  }

  poll(): void {
    for (const { tail, events } of this.followed.values()) {
      // A change that no event reported means that the watch may be broken, so the watch is repaired.
      if (!tail.catchUp()) continue;
      events.repair();
      this.onChange();
    }
  }

  private follow(file: string): Followed {
    const events = new FolderEvents(path.dirname(file), (name) => {
      if ((!name || name === path.basename(file)) && tail.catchUp()) this.onChange();
    });
    const tail = new TranscriptTail(file, (start, end) => {
      if (isSubagentTranscript(file)) return;
      this.searches = this.searches.then(() => this.findTitle(file, start, end));
    });
    this.followed.set(file, { tail, events });
    return { tail, events };
  }

  private async findTurn(file: string): Promise<void> {
    const tail = this.followed.get(file)?.tail;
    if (!tail?.transcript.needsRereading) return;
    // The transcript can be removed while it is being read.
    await rereadTurn(tail).then(
      () => this.onChange(),
      () => undefined,
    );
  }

  /** Searches a skipped part of the transcript for a title that the user set with /rename. */
  private async findTitle(file: string, start: number, end: number): Promise<void> {
    const tail = this.followed.get(file)?.tail;
    if (!tail || tail.titleReadAfter >= end) return;
    const customTitle = await searchTitle(file, start, end);
    if (customTitle === undefined || tail.titleReadAfter >= end) return;
    tail.transcript = { ...tail.transcript, customTitle };
    this.onChange();
  }
}
