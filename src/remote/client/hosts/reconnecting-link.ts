import { notAnsweredYet } from '../../../model/wording';
import type { Remote } from '../remotes-file';
import { isOutdated, ownBuild } from '../../wire/build';
import { updateCopy } from '../setup/run-job';
import { noCopyOn, type LinkFailure } from '../ssh/failure';
import { WIRE_VERSION, type Hello } from '../../wire/messages';
import type { HostReport } from '../../wire/report';
import { clockAfterBeat, clockAfterHello, SAME_CLOCK, type Clock } from './clock';
import { Link } from './link';

// How long to wait before the next attempt: after a failure that may pass by itself, and after one that needs the
// user.

const TEMPORARY_BACK_OFF = { firstMs: 1000, longestMs: 30_000 };
const NEEDS_USER_BACK_OFF = { firstMs: 60_000, longestMs: 600_000 };

/** A link that lasted this long was stable, so its loss starts the count of failures again. */
const STABLE_LINK_MS = 10_000;

/** `failures` counts those in a row, from 1. */
export function backOffMs({ retry }: LinkFailure, failures: number): number {
  const { firstMs, longestMs } = retry ? NEEDS_USER_BACK_OFF : TEMPORARY_BACK_OFF;
  return Math.min(firstMs * 2 ** (failures - 1), longestMs);
}

export interface ReconnectingLinkListener {
  /** `isFirst` is set for a link's first report. */
  onReport: (report: HostReport, isFirst: boolean) => void;
  /** The link, the reason for its failure, or the host's clock has changed. */
  onChange: () => void;
}

/** A first attempt that takes this long is reported as slow, in time for `status`, which waits 3 s at most. */
const SLOW_CONNECT_MS = 1500;

/** Keeps one link to a host: reconnects with back-off, and brings an old copy of ccperch there up to date. */
export class ReconnectingLink {
  /** Set from a link's first report until its end. */
  live?: Link;
  /** Why there is no link. It is absent while the link is up, and early in the first attempt. */
  failure?: LinkFailure;
  clock = SAME_CLOCK;
  /** Names the host's machine and home, so it is the same for two names of one host. */
  identity?: string;
  /** How many attempts have failed, or links been lost, since the last stable link. */
  failureCount = 0;
  /** The link that is connecting or connected. It is absent between attempts. */
  private attempt?: Link;
  private attemptedAt = 0;
  private timer?: NodeJS.Timeout;
  /**
   * The update of the host's copy. It runs only once, so that two laptops with different builds don't keep undoing
   * each other's.
   */
  private update?: 'running' | 'done';
  private readonly stopper = new AbortController();

  constructor(
    public remote: Remote,
    private readonly listener: ReconnectingLinkListener,
  ) {}

  /** True once the host's state is known: it is connected, or the attempt has failed. */
  get isSettled(): boolean {
    return this.update !== 'running' && (this.live !== undefined || !this.attempt);
  }

  connect(): void {
    this.hangUp();
    this.attemptedAt = performance.now();
    this.timer = setTimeout(() => this.noteSlowness(), SLOW_CONNECT_MS);
    const link: Link = new Link(this.remote, {
      onHello: (hello) => this.handleHello(hello),
      onBeat: (now) => this.setClock(clockAfterBeat(this.clock, Date.now() - now)),
      onReport: (report) => this.handleReport(link, report),
      onEnd: (failure) => this.retryLater(failure),
    });
    this.attempt = link;
  }

  /** After a sleep the link is most likely dead, and the network may have changed, so this reconnects at once. */
  wake(): void {
    if (this.attempt || this.failure?.retry !== 'whenAsked') this.startOver();
  }

  /**
   * Takes the host's current entry in remotes.json. A host that was added again has probably been fixed, so it is
   * tried at once.
   */
  follow(remote: Remote): void {
    const wasAddedAgain = remote.addedAt !== this.remote.addedAt;
    this.remote = remote;
    if (wasAddedAgain) this.retryNow();
  }

  /** Called when the user opens the list. That can happen often, so the shortest back-off still applies. */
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
    this.failureCount = Math.min(this.failureCount, 1);
    this.connect();
  }

  private hangUp(): void {
    clearTimeout(this.timer);
    this.attempt?.close();
    this.attempt = this.live = undefined;
  }

  private handleHello({ wire, build, now, identity }: Hello): void {
    const { name } = this.remote;
    if (!this.update && isOutdated(build, ownBuild())) void this.updateHost();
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
    const fix = wire > WIRE_VERSION ? 'Update ccperch here.' : 'Add it again to update the copy there.';
    const problem = `${name} has ccperch ${build.version}, which this one can't talk to. ${fix}`;
    this.retryLater({ problem, retry: 'rarely' });
  }

  /**
   * Replaces the host's copy. If the old copy speaks our protocol, it serves meanwhile, and goes on serving if this
   * fails.
   */
  private async updateHost(): Promise<void> {
    this.update = 'running';
    const failure = await updateCopy(this.remote, this.stopper.signal);
    if (this.stopper.signal.aborted) return;
    this.update = failure ? undefined : 'done';
    if (!failure) this.connect();
    else if (!this.attempt) this.retryLater(failure);
    this.listener.onChange();
  }

  private handleReport(link: Link, report: HostReport): void {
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
    const wasStable = this.live && performance.now() - this.attemptedAt > STABLE_LINK_MS;
    this.failureCount = wasStable ? 1 : this.failureCount + 1;
    this.hangUp();
    this.failure = failure;
    if (failure.retry !== 'whenAsked')
      this.timer = setTimeout(() => this.connect(), backOffMs(failure, this.failureCount));
    this.listener.onChange();
  }
}
