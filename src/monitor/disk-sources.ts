import { latest, type SessionState } from '../protocol/facts';
import { readJson } from '../protocol/files';
import { currentConfigDir, defaultConfigDir, ourPath } from '../protocol/paths';
import { parseRecord, RECORD_NAME, registryOf } from '../protocol/registry';
import { readState, STATE_FILE_NAME } from '../protocol/state-file';
import { Liveness } from './liveness';
import type { Sources } from './reconcile';
import { followRecord, type RegistryEntry } from './registry-entry';
import { Transcripts } from './transcripts';
import { WatchedFolder } from './watched-folder';

/** The state files, registries, transcripts and processes of this machine, kept up to date. */
export class DiskSources {
  readonly liveness = new Liveness();
  private readonly states: WatchedFolder<SessionState>;
  private readonly registries = new Map<string, WatchedFolder<RegistryEntry>>();
  private readonly transcripts: Transcripts;

  constructor(private readonly onChange: () => void) {
    this.states = new WatchedFolder(ourPath('sessions'), STATE_FILE_NAME, readState, onChange);
    this.transcripts = new Transcripts(onChange);
    this.watchRegistry(defaultConfigDir());
    this.watchRegistry(currentConfigDir());
  }

  use<T>(work: (sources: Sources) => T): T {
    const states = this.states.values();
    const origins = states.flatMap(({ facts }) => latest(facts, 'origin') ?? []);
    for (const { configDir } of origins) this.watchRegistry(configDir);
    const entries = [...this.registries.values()].flatMap((registry) => registry.values());
    this.liveness.follow([...origins, ...entries].flatMap(({ pid }) => pid ?? []));

    const result = work({
      states,
      entries,
      isAlive: (claim) => this.liveness.isAlive(claim),
      transcriptAt: (file) => this.transcripts.at(file),
    });
    this.transcripts.release();
    return result;
  }

  poll(): void {
    for (const source of [this.states, ...this.registries.values(), this.transcripts]) source.poll();
  }

  close(): void {
    for (const folder of [this.states, ...this.registries.values()]) folder.close();
    this.transcripts.release();
  }

  private watchRegistry(configDir: string): void {
    if (this.registries.has(configDir)) return;
    const read = (file: string, previous?: RegistryEntry): RegistryEntry | undefined => {
      // Records are rewritten in place, so a read can find one empty.
      const record = parseRecord(readJson(file));
      return record ? followRecord(previous, record, configDir, Date.now()) : previous;
    };
    this.registries.set(
      configDir,
      new WatchedFolder(registryOf(configDir), RECORD_NAME, read, this.onChange),
    );
  }
}
