import { isDeepStrictEqual } from 'node:util';
import type { Place } from '../../model/place';
import { Machine, runProgram, type RunProgram } from '../../system/programs';
import {
  listingCall,
  panesOf,
  parseListing,
  socketOf,
  type TmuxClient,
  type TmuxListing,
} from '../multiplexers/tmux-server';
import { terminalOf, variablesAt, type Terminal } from '../terminal';
import { hasKeyboard, TmuxActivity } from './tmux-activity';

const CHECK_INTERVAL_MS = 1500;

interface Server {
  activity: TmuxActivity;
  listing: TmuxListing;
}

/** Knows which sessions are in the active pane of a tmux client that has the keyboard. It only asks tmux. */
export class PanesInFront {
  /** The terminal of each followed session, by the session's key. It is undefined for a session outside tmux. */
  private followed = new Map<string, Terminal | undefined>();
  /** The tmux servers, by the path of their socket. */
  private readonly servers = new Map<string, Server>();
  /** The clients whose terminals have proved that they report focus. */
  private readonly everBlurred = new Set<string>();
  private inFront = new Set<string>();
  private work = Promise.resolve();
  private isAsking = false;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly onChange: () => void,
    private readonly run: RunProgram = runProgram,
  ) {}

  /**
   * Sets the sessions to follow, each by its key and the place where it runs. tmux is asked at once about a new key.
   */
  follow(places: ReadonlyMap<string, Place>): void {
    const added = [...places].filter(([key]) => !this.followed.has(key));
    if (added.length === 0 && places.size === this.followed.size) return;
    this.followed = new Map([...places.keys()].map((key) => [key, this.followed.get(key)]));
    this.inFront = new Set([...this.inFront].filter((key) => places.has(key)));
    this.keepFollowedServers();
    if (added.length > 0) this.work = this.work.then(() => this.add(added));
  }

  /** False also while tmux has not answered yet. */
  isInFront(key: string): boolean {
    return this.inFront.has(key);
  }

  /** Resolves once tmux has answered for every place that is followed. */
  settled(): Promise<void> {
    return this.work;
  }

  stop(): void {
    this.follow(new Map());
  }

  private async add(places: [string, Place][]): Promise<void> {
    const machine = new Machine(this.run);
    const sockets = new Set<string>();
    for (const [key, place] of places) {
      const socket = socketOf(await variablesAt(place, machine));
      const terminal = socket && (await terminalOf(place, machine));
      if (!terminal || !this.followed.has(key)) continue;
      this.followed.set(key, terminal);
      sockets.add(socket);
    }
    this.keepFollowedServers();
    await this.ask([...sockets]);
  }

  private keepFollowedServers(): void {
    const terminals = [...this.followed.values()];
    const sockets = new Set(terminals.flatMap((terminal) => socketOf(terminal?.variables ?? {}) ?? []));
    for (const socket of this.servers.keys()) if (!sockets.has(socket)) this.servers.delete(socket);
    for (const socket of sockets) {
      if (!this.servers.has(socket))
        this.servers.set(socket, { activity: new TmuxActivity(socket), listing: parseListing('') });
    }
    if (sockets.size > 0) this.timer ??= setInterval(() => this.check(), CHECK_INTERVAL_MS).unref();
    else {
      clearInterval(this.timer);
      this.timer = undefined;
    }
  }

  private check(): void {
    if (this.isAsking) return;
    const due = [...this.servers].filter(([, { activity, listing }]) =>
      activity.isWorthAsking(
        listing.clients
          .filter(({ hasFocusEvents }) => hasFocusEvents)
          .map((client) => ({ tty: client.tty, hasKeyboard: this.hasKeyboard(client) })),
      ),
    );
    if (due.length > 0) this.work = this.work.then(() => this.ask(due.map(([socket]) => socket)));
    // A client can also stop counting as focused with time alone.
    else if (this.inFront.size > 0) this.updateInFront();
  }

  private async ask(sockets: string[]): Promise<void> {
    this.isAsking = true;
    await Promise.all(sockets.map((socket) => this.askServer(socket)));
    this.isAsking = false;
    this.updateInFront();
  }

  private updateInFront(): void {
    const before = this.inFront;
    const shown = [...this.followed].filter(([, terminal]) => terminal && this.isShown(terminal));
    this.inFront = new Set(shown.map(([key]) => key));
    if (!isDeepStrictEqual(before, this.inFront)) this.onChange();
  }

  private async askServer(socket: string): Promise<void> {
    const server = this.servers.get(socket);
    if (!server) return;
    server.activity.noteAsking();
    const answer = await this.run(listingCall(socket));
    server.listing = parseListing(answer.ok ? answer.output : '');
    for (const client of server.listing.clients)
      if (!client.isFocused) this.everBlurred.add(identityOf(client));
  }

  private isShown(terminal: Terminal): boolean {
    const listing = this.servers.get(socketOf(terminal.variables) ?? '')?.listing;
    if (!listing) return false;
    const [pane] = panesOf(terminal, listing);
    return listing.clients.some((client) => client.pane === pane?.id && this.hasKeyboard(client));
  }

  private hasKeyboard(client: TmuxClient): boolean {
    return hasKeyboard(client, this.everBlurred.has(identityOf(client)), Date.now());
  }
}

const identityOf = ({ pid, tty }: TmuxClient): string => `${pid} ${tty}`;
