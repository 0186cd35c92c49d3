// A source of made-up sessions, for the demo and the gallery. It reads no file and starts no program.
import type { Actions, Source, SourceReport } from '../agents/source';
import type { HowSeen } from '../model/actions';
import { buildEndedRow } from '../model/build-row';
import { answerInWords } from '../model/answer';
import { confirmed, refused, TOO_LATE } from '../model/delivery';
import type { EndedRow, Row } from '../model/row';
import {
  sampleIdentity,
  sampleRequest,
  sampleRow,
  sampleTurn,
  type Activity,
  type Sample,
  type Samples,
  type SampleState,
} from './sample';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;

const AFTER_DENIAL: Activity = { type: 'done', reply: 'You said no, so I have stopped here.' };
const AFTER_REPLY: Activity = {
  type: 'done',
  reply: 'Your message arrived. This is only a demo, so nothing was done about it.',
};
const THINKING_SECONDS = 2.5;

/** Takes one sample through its steps. */
class Player {
  state: SampleState;
  private stepCount = 0;
  private changeCount = 0;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    sample: Sample,
    private readonly onChange: () => void,
  ) {
    const { activity = { type: 'idle' }, minutes = 0 } = sample;
    const since = Date.now() - minutes * MINUTE_MS;
    this.state = {
      ...sample,
      activity,
      since,
      turnBeganAt: since,
      position: `${sample.id}-0`,
      isSeen: false,
    };
  }

  /** Waits for the next step, if the sample has any. */
  resume(): void {
    const { steps = [] } = this.state;
    const step = steps[this.stepCount % steps.length];
    if (step) this.after(step.afterSeconds, () => this.takeStep());
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  takeStep(): void {
    const { steps = [] } = this.state;
    this.begin(steps[this.stepCount++ % steps.length]?.activity ?? { type: 'working' });
  }

  /** Ends the turn. The steps then start again from the step after the last result. */
  deny(): void {
    const { steps = [] } = this.state;
    this.stepCount = steps.findLastIndex(({ activity }) => ['done', 'failed'].includes(activity.type)) + 1;
    this.begin(AFTER_DENIAL);
  }

  /** A session that the user has written to leaves its steps, so that the answer stays to be read. */
  takeReply(prompt: string): void {
    this.state = { ...this.state, prompt, steps: [] };
    this.begin({ type: 'working' });
    this.after(THINKING_SECONDS, () => this.begin(AFTER_REPLY));
  }

  markSeen(how: HowSeen): void {
    this.state = { ...this.state, isSeen: true, isDismissed: this.state.isDismissed || how === 'dismissal' };
    this.onChange();
  }

  private begin(activity: Activity): void {
    const since = Date.now();
    const isNewTurn = !['working', 'waiting'].includes(this.state.activity.type);
    const turnBeganAt = isNewTurn ? since : this.state.turnBeganAt;
    const position = `${this.state.id}-${++this.changeCount}`;
    this.state = { ...this.state, activity, since, turnBeganAt, position, isSeen: false, isDismissed: false };
    this.stop();
    this.resume();
    this.onChange();
  }

  private after(seconds: number, work: () => void): void {
    this.timer = setTimeout(work, seconds * 1000);
  }
}

export class MadeUpSource implements Source {
  private readonly players: Player[];
  private readonly startedAt = Date.now();
  private onChange = (): void => undefined;

  /** `agent` is the id of the agent that the sessions claim to be. */
  constructor(
    private readonly samples: Samples,
    private readonly agent: string,
  ) {
    this.players = samples.sessions.map((sample) => new Player(sample, () => this.onChange()));
  }

  start(onChange: () => void): void {
    this.onChange = onChange;
    for (const player of this.players) player.resume();
  }

  stop(): void {
    for (const player of this.players) player.stop();
  }

  report(): SourceReport {
    const { agent, samples, startedAt } = this;
    const rows = this.players.map(({ state }) => sampleRow(state, agent));
    const hosts = new Set(rows.flatMap(({ session }) => session.host ?? []));
    return {
      rows,
      ended: (samples.cutOff ?? []).map((sample) => this.endedRow(sample)),
      remotes: [...hosts].map((name) => ({ name, connected: true, problem: null })),
      limits: Object.entries(samples.limits ?? {}).map(([kind, percentUsed]) => {
        const resetsAt = startedAt + (kind === 'five_hour' ? 3 : 90) * HOUR_MS;
        return { account: '~', kind, percentUsed, resetsAt, agent };
      }),
    };
  }

  settled = (): Promise<void> => Promise.resolve();
  refresh = (): void => undefined;
  wake = (): void => undefined;
  hasSession = (id: string): boolean => this.players.some(({ state }) => state.id === id);
  tabsOf = (): Promise<Record<string, never>> => Promise.resolve({});

  readonly actions: Actions = {
    goTo: () =>
      Promise.resolve({ moved: false, problem: 'This is a sample session, so it has no terminal.' }),
    markRead: this.action((player, { how }) => {
      player.markSeen(how);
      return null;
    }),
    readTurn: this.action(({ state }, { knownVersion }) =>
      knownVersion === state.position ? 'unchanged' : sampleTurn(state),
    ),
    readRequest: this.action(({ state }, { requestId }) =>
      requestId === state.position ? sampleRequest(state) : null,
    ),
    answer: this.action((player, { requestId, answer }) => {
      if (requestId !== player.state.position) return TOO_LATE;
      const isPlan = sampleRequest(player.state)?.kind === 'plan';
      if (answer.type === 'deny') player.deny();
      else player.takeStep();
      return confirmed(answerInWords(answer, isPlan));
    }),
    reply: this.action((player, { position, text }) => {
      if (position !== player.state.position)
        return refused('The conversation has moved on, so nothing was sent.');
      player.takeReply(text);
      return confirmed('Sent.');
    }),
  };

  /** Makes an action out of a function that works on the row's player. */
  private action<Input, Output>(
    work: (player: Player, input: Input) => Output,
  ): (row: Row, input: Input) => Promise<Output> {
    return ({ session }, input) => {
      const player = this.players.find(({ state }) => state.id === session.id);
      return player ? Promise.resolve(work(player, input)) : Promise.reject(new Error('No such sample'));
    };
  }

  private endedRow(sample: Sample): EndedRow {
    const identity = sampleIdentity(sample, this.agent);
    const endedAt = this.startedAt - (sample.minutes ?? 0) * MINUTE_MS;
    return buildEndedRow({
      ...identity,
      cwd: identity.repository,
      endedAt,
      restrictions: [],
      wasInTurn: true,
    });
  }
}
