import { notAnsweredYet } from '../../../model/wording';
import { isFromEarlier, type Remote } from '../remotes-file';
import { isOutdated, ownBuild } from '../../wire/build';
import { updateCopy } from '../setup/update';
import { noCopyOn, type LinkFailure } from '../ssh/failure';
import { WIRE_VERSION, type Hello } from '../../wire/messages';
import type { HostReport } from '../../wire/report';
import { clockAfterBeat, clockAfterHello, SAME_CLOCK, type Clock } from './clock';
import { Link } from './link';

// When to try a host again.

const PASSING = { firstMs: 1000, longestMs: 30_000 };
const NEEDING_USER = { firstMs: 60_000, longestMs: 600_000 };

/** A link that lasted this long was sound, and its loss starts the count again. */
export const SOUND_LINK_MS = 10_000;

/** `failures` counts those in a row, from 1. */
export function backOffMs({ retry }: LinkFailure, failures: number): number {
  const { firstMs, longestMs } = retry ? NEEDING_USER : PASSING;
  return Math.min(firstMs * 2 ** (failures - 1), longestMs);
}

export interface KeptLinkListener {
  /** `isFirst` is set for a link's first report. */
  onReport: (report: HostReport, isFirst: boolean) => void;
  /** The link, its failure or the clock has changed. */
  onChange: () => void;
}

/** A first attempt that takes this long is reported as slow, in time for `status`, which waits 3 s at most. */
const SLOW_MS = 1500;

/** Keeps one link to a host: reconnects with back-off, and brings an old copy there up to date. */
export class KeptLink {
  /** Set from a link's first report until its end. */
  live?: Link;
  /** Absent while the first attempt is young, and while all is well. */
  failure?: LinkFailure;
  clock = SAME_CLOCK;
  /** The same for two names of one host. */
  identity?: string;
  /** Attempts that failed, and links that were lost, since the last sound one. */
  failures = 0;
  /** Absent between attempts. */
  private attempt?: Link;
  private attemptedAt = 0;
  private timer?: NodeJS.Timeout;
  /** It is done once only, so that two machines with different builds don't take turns at it. */
  private update?: 'running' | 'done';
  private readonly stopper = new AbortController();

  constructor(
    public remote: Remote,
    private readonly listener: KeptLinkListener,
  ) {}

  /** Whether there is more to wait for, before saying how the host is. */
  get isSettled(): boolean {
    return this.update !== 'running' && (this.live !== undefined || !this.attempt);
  }

  connect(): void {
    this.hangUp();
    this.attemptedAt = performance.now();
    this.timer = setTimeout(() => this.noteSlowness(), SLOW_MS);
    const link: Link = new Link(this.remote, {
      onHello: (hello) => this.greet(hello),
      onBeat: (now) => this.setClock(clockAfterBeat(this.clock, Date.now() - now)),
      onReport: (report) => this.hear(link, report),
      onEnd: (failure) => this.retryLater(failure),
    });
    this.attempt = link;
  }

  /** After a sleep the link is most likely dead, and the network may be another. */
  wake(): void {
    if (this.attempt || this.failure?.retry !== 'whenAsked') this.startOver();
  }

  /** Takes what remotes.json says now. A host that was added again has probably been mended. */
  follow(remote: Remote): void {
    const wasAddedAgain = remote.addedAt !== this.remote.addedAt;
    this.remote = remote;
    if (wasAddedAgain) this.retryNow();
  }

  /** Someone is looking. That can happen often, so the shortest back-off still holds. */
  refresh(): void {
    this.live?.refresh();
    if (this.failure && performance.now() - this.attemptedAt > backOffMs(this.failure, 1)) this.retryNow();
  }

  stop(): void {
    this.stopper.abort();
    this.hangUp();
  }

  private retryNow(): void {
    if (!this.attempt && this.update !== 'running') this.startOver();
  }

  private startOver(): void {
    this.failures = Math.min(this.failures, 1);
    this.connect();
  }

  private hangUp(): void {
    clearTimeout(this.timer);
    this.attempt?.close();
    this.attempt = this.live = undefined;
  }

  private greet({ wire, build, now, identity }: Hello): void {
    const { name } = this.remote;
    const needsEntry = wire === WIRE_VERSION && !identity && isFromEarlier(this.remote);
    if (!this.update && (needsEntry || isOutdated(build, ownBuild()))) void this.updateHost();
    if (wire === WIRE_VERSION && identity) {
      this.identity = identity;
      return this.setClock(clockAfterHello(this.clock, Date.now() - now));
    }
    if (this.update === 'running') {
      this.hangUp();
      this.failure = { problem: `ccperch is being updated on ${name}.` };
      return this.listener.onChange();
    }
    if (wire === WIRE_VERSION) return this.retryLater(noCopyOn(name));
    const cure = wire > WIRE_VERSION ? 'Update ccperch here.' : 'Add it again to update the copy there.';
    const problem = `${name} has ccperch ${build.version}, which this one can't talk to. ${cure}`;
    this.retryLater({ problem, retry: 'rarely' });
  }

  /** An old copy that we can talk to serves meanwhile, and goes on serving if this fails. */
  private async updateHost(): Promise<void> {
    this.update = 'running';
    const { remote, failure } = await updateCopy(this.remote, this.stopper.signal);
    if (this.stopper.signal.aborted) return;
    this.remote = { ...this.remote, id: remote.id };
    this.update = failure ? undefined : 'done';
    if (!failure) this.connect();
    else if (!this.attempt) this.retryLater(failure);
    this.listener.onChange();
  }

  private hear(link: Link, report: HostReport): void {
    const isFirst = !this.live;
    clearTimeout(this.timer);
    [this.live, this.failure] = [link, undefined];
    this.listener.onReport(report, isFirst);
  }

  private setClock(clock: Clock): void {
    const hasMoved = clock.offset !== this.clock.offset;
    this.clock = clock;
    if (hasMoved) this.listener.onChange();
  }

  private noteSlowness(): void {
    this.failure ??= { problem: notAnsweredYet(this.remote.name) };
    this.listener.onChange();
  }

  private retryLater(failure: LinkFailure): void {
    const wasSound = this.live && performance.now() - this.attemptedAt > SOUND_LINK_MS;
    this.failures = wasSound ? 1 : this.failures + 1;
    this.hangUp();
    this.failure = failure;
    if (failure.retry !== 'whenAsked')
      this.timer = setTimeout(() => this.connect(), backOffMs(failure, this.failures));
    this.listener.onChange();
  }
}
