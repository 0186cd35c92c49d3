// One conversation's side of the mock model: a session's main thread, a subagent or a side chat.
// A script plays its moves in order, and writes all that it says and calls into its turn's record.
import { limitReached } from '../../../__tests__/e2e/rig/mock-model';
import { sleep } from '../../../__tests__/support/waiting';
import { CALLS, spell } from './calls';
import { SUBAGENTS, TEXTS } from './grammar';

const HOUR_MS = 3_600_000;

const FAILURES = {
  error: () => ({ status: 400 }),
  limit: () => ({
    ...limitReached(Math.ceil(Date.now() / HOUR_MS + 2) * HOUR_MS),
    error: { type: 'usage_limit_reached', plan_type: 'plus' },
  }),
};

/**
 * What happened since one input of the user's. `ending` is `finished`, `failed` or `stopped`, once it has ended.
 * `asks` says whether a question is open, and is undefined when either would be right.
 */
export const newTurn = () => ({ texts: [], calls: [], ending: undefined, asks: false });

export class Script {
  /** The calls of the latest move. */
  calls = [];
  /** The marks of the script itself and of all its calls. */
  marks = [];
  isThinking = false;
  isOver = false;
  /** Stands for the request that the agent is waiting on. */
  private awaitedRequest;

  constructor(
    readonly session,
    public turn,
    private moves,
    readonly isMain = true,
  ) {}

  /** One of `moving`, `waiting`, `working` and `over`. All but the first last until the user does something. */
  get state() {
    if (this.isOver) return 'over';
    if (this.isThinking) return 'working';
    const isRunning = this.calls.some((call) => call.waits === 'foreground' && this.session.isRunning(call));
    // Claude Code takes its commands one at a time, and Codex asks for all at once.
    if (isRunning && this.session.agent.name === 'claude') return 'working';
    if (this.calls.some((call) => call.decision === 'allow' && !this.session.isUnderWay(call)))
      return 'moving';
    if (this.openCalls.length > 0) return 'waiting';
    return isRunning ? 'working' : 'moving';
  }

  get isThinkingBeforeCall() {
    return this.isThinking && Boolean(this.moves[0].calls);
  }

  get openCalls() {
    return this.isOver ? [] : this.calls.filter((call) => call.asks && !call.decision);
  }

  /** The agent will ask for nothing more, as after Esc. */
  stop() {
    if (this.isMain && !this.isOver) this.turn.ending = 'stopped';
    this.isOver = true;
    this.isThinking = false;
    this.awaitedRequest = undefined;
    this.moves = [];
  }

  /** Leaves out all that remains, and closes with a result. */
  cutShort() {
    if (!this.isOver) this.moves = [{ says: 'result' }];
  }

  /** The step that answers the agent's next request. A wake-up after the last move gets a remark. */
  async nextStep() {
    const request = (this.awaitedRequest = Symbol());
    // Codex stops waiting for a slow command after 30 s. The day must not depend on the machine's speed.
    while (['working', 'waiting'].includes(this.state) && !this.isThinking) await sleep(100);
    this.isThinking = Boolean(this.moves[0]?.thinks);
    while (this.isThinking) await sleep(100);
    // A held request that was stopped or sent again is never answered. Even an error could reach the agent ahead of
    // the user's Esc, and make it ask once more.
    if (request !== this.awaitedRequest) return new Promise(() => undefined);
    return this.play(this.moves.shift() ?? { says: 'remark' });
  }

  private play({ says, calls = [], fails, isSentBack }) {
    if (this.isMain && this.isOver) this.turn = this.session.turnForWakeUp();
    const { session, turn } = this;
    if (!this.isOver) for (const call of this.calls) call.isReported = true;
    this.isOver = this.moves.length === 0;
    this.calls = calls.map((kind) => this.newCall(kind));
    if (this.isMain && this.isOver) session.noteEnding(turn, fails ? 'failed' : 'finished');
    if (this.isMain) session.hasHitLimit = fails === 'limit';
    if (fails) return FAILURES[fails]();
    if (isSentBack) session.armStopHook();
    return { text: says && this.newText(says), ...spell(this.calls, session) };
  }

  private newText(kind) {
    const { mark, secret } = this.session.world.newMark('said');
    this.turn.texts.push({ mark, kind, isMain: this.isMain });
    if (this.isMain && kind === 'question') this.turn.asks = true;
    if (kind === 'plan') this.session.isPlanProposed = true;
    return TEXTS[kind](mark, secret);
  }

  private newCall(kind) {
    const { session, turn } = this;
    const { asks, isNamed, proof, waits, sign, subagent } = CALLS[kind];
    const { mark, secret } = session.world.newMark('call');
    const call = { kind, asks, isNamed, proof, waits, mark, secret, isMain: this.isMain };
    call.sign = sign ?? new RegExp(`\\b${mark}\\b`);
    this.marks.push(mark);
    turn.calls.push(call);
    session.calls.push(call);
    if (kind === 'passing question') turn.asks = true;
    if (subagent) session.addScript(call.mark, new Script(session, turn, [...SUBAGENTS[subagent]], false));
    return call;
  }
}
