// One terminal with its agent, and all that is known of it from its screen, the mock model and the user's own deeds.
import fs from 'node:fs';
import path from 'node:path';
import { pidsOf } from '../../../__tests__/e2e/rig/ssh';
import { isClaude, isReachable } from '../actions/conditions';
import { movesOf } from '../model/grammar';
import { newTurn, Script } from '../model/script';

export class Session {
  /** The live branch of the conversation, oldest first. */
  turns = [];
  /** The latest turn's script, and those of all that ever ran here. */
  main;
  scripts = [];
  calls = [];
  /** The scripts of the subagents that were still at work at a later input or a /clear. */
  lateSubagents = [];
  /** The conversation in each request that the mock model got, as JSON. */
  heard = [];
  /** What the user gave ccperch to pass on, as `{ mark, shouldArrive, call }`. */
  messages = [];
  planFile;
  /** Each of these is undefined while either value would be right. */
  isUnread = false;
  isMuted = false;
  hasHitLimit = false;
  /** How often a resumed terminal has opened a form that was already open. Each counts as a new dialog. */
  formsReopened = 0;
  /** Codex's "Implement this plan?" is on screen. */
  isPlanProposed = false;
  isInSideChat = false;
  /** The turn that a rewind took back, until something is added to the conversation. */
  rewoundTurn;
  /** What the user did here since the latest input, by the names of the actions. */
  doneSinceInput = [];
  /** What Codex's terminal has done on the host since the link dropped: `move` to another thread, or `leave`. */
  doneUnseen = [];

  constructor(
    readonly world,
    readonly name,
    readonly agent,
    readonly project,
    readonly terminal,
    readonly options,
  ) {}

  get turn() {
    return this.turns.at(-1);
  }

  /** What `watch` says of this session. */
  get row() {
    const rows = this.world.monitor.rowsOf(this);
    return rows.find(({ background }) => !background) ?? rows[0];
  }

  get liveScripts() {
    return this.scripts.filter((script) => !script.isOver);
  }

  get openCalls() {
    return this.scripts.flatMap((script) => script.openCalls);
  }

  get dialogsSoFar() {
    const turns = new Set(this.scripts.map(({ turn }) => turn));
    const plans = [...turns].filter(({ texts }) => texts.some(({ kind }) => kind === 'plan'));
    return plans.length + this.formsReopened + this.calls.filter(({ asks }) => asks).length;
  }

  get runningCalls() {
    return this.calls.filter((call) => call.waits && this.isRunning(call));
  }

  /** The open call that the dialog on screen asks about. */
  get callOnScreen() {
    const screen = this.terminal.screen();
    if (this.agent.stateOn(screen) !== 'waiting') return undefined;
    const dialog = this.agent.dialogOn(screen);
    return this.openCalls.find(({ sign }) => sign.test(dialog));
  }

  /** What the record says: `moving` until all has come to rest, and then `waiting`, `working` or `idle`. */
  get recordedState() {
    const states = this.scripts.map((script) => script.state);
    if (states.includes('moving') || this.isWakeUpDue) return 'moving';
    if (states.includes('waiting') || this.isPlanProposed) return 'waiting';
    return states.includes('working') ? 'working' : 'idle';
  }

  /** The recorded state once the screen shows it too, `gone` without an agent, and otherwise `moving`. */
  get state() {
    const recorded = this.recordedState;
    if (recorded === 'moving') return recorded;
    if (!this.terminal.pid()) return 'gone';
    if (this.isInSideChat) return recorded;
    if (recorded === 'waiting' && !this.isPlanProposed) return this.callOnScreen ? recorded : 'moving';
    const shown = this.agent.stateOn(this.terminal.screen());
    // A subagent works out of sight.
    const isOutOfSight = recorded === 'working' && this.main.isOver && shown === 'idle';
    return shown === recorded || isOutOfSight ? recorded : 'moving';
  }

  /** Claude Code tells its model of the end of background work, with a turn of its own if none runs. */
  private get isWakeUpDue() {
    if (this.agent.name !== 'claude' || !this.main?.isOver || !this.terminal.pid()) return false;
    const hasEnded = (call) =>
      call.waits === 'background' ? this.hasEnded(call) : this.world.scripts.get(call.mark)?.isOver;
    const isTold = ({ mark }) =>
      this.heard.some((conversation) => new RegExp(`<summary>[^<]*\\b${mark}\\b`).test(conversation));
    for (const call of this.calls) call.needsNoWakeUp ||= hasEnded(call) && isTold(call);
    return this.calls.some((call) => hasEnded(call) && !call.needsNoWakeUp);
  }

  /** Notes an input of the user's, and returns the prompt that brings these parts of the grammar. */
  beginTurn(parts) {
    const { mark } = this.world.newMark('turn');
    this.noteLateSubagents();
    this.turns.push({ ...newTurn(), prompt: `Do @@${mark} now` });
    this.main = this.addScript(mark, new Script(this, this.turn, movesOf(parts)));
    this.isUnread = false;
    this.doneSinceInput = [];
    this.rewoundTurn = undefined;
    return this.turn.prompt;
  }

  /** A host's monitor runs only while the link is up. Claude Code's hooks need none. */
  noteIfUnseen(deed) {
    if (!isClaude(this) && !isReachable(this)) this.doneUnseen.push(deed);
  }

  noteLateSubagents() {
    this.lateSubagents.push(...this.liveScripts.filter(({ isMain }) => !isMain));
  }

  /** A wake-up adds to the conversation as it stands, even if a rewind or /clear took back the turn that caused it. */
  turnForWakeUp() {
    if (!this.turn) this.turns.push(newTurn());
    this.rewoundTurn = undefined;
    return this.turn;
  }

  /** Notes the user's answer to the dialog on screen, and returns its call. */
  decide(decision) {
    const call = this.callOnScreen;
    const names = ({ summary }) => !call.isNamed || call.sign.test(summary);
    return Object.assign(call, { decision, requestId: this.row?.requests.find(names)?.id ?? 'unknown' });
  }

  /** A dialog that is already open when ccperch starts to follow or count its session need get no alert. */
  expectNoNewAlert() {
    for (const call of [...this.openCalls, this.turn ?? {}]) call.mayLackAlert = true;
  }

  addScript(mark, script) {
    script.marks.push(mark);
    this.scripts.push(script);
    this.world.scripts.set(mark, script);
    return script;
  }

  /** A wake-up that ends after the result was read may or may not count as news. */
  noteEnding(turn, ending) {
    if (!turn.ending) this.isUnread = true;
    else this.isUnread ||= undefined;
    turn.ending = ending;
    turn.hasEndedUnseen = this.doneUnseen.includes('leave');
  }

  /** How often an approved call was carried out. */
  timesDone({ mark, proof }) {
    if (proof === 'file') return Number(fs.existsSync(this.file(`${mark}.txt`)));
    return this.timesLogged('started.log', mark);
  }

  isUnderWay = (call) => call.proof !== 'job' || this.timesDone(call) > 0;
  hasEnded = ({ mark }) => this.timesLogged('ended.log', mark) > 0;
  hasProcess = ({ mark }) => pidsOf('--full', `/job wait ${mark}$`).length > 0;
  isRunning = (call) => this.timesDone(call) > 0 && !call.isLetGo;

  letEnd(call) {
    call.isLetGo = true;
    fs.writeFileSync(this.file(`${call.mark}.go`), '');
  }

  armStopHook = () => fs.writeFileSync(this.file('send-back'), '');

  /** Makes a file outside the project, which takes an approval to read. */
  leaveNote(mark) {
    const file = this.file(`../${mark}.txt`);
    fs.writeFileSync(file, 'A note.\n');
    return file;
  }

  private file = (name) => path.join(this.project, name);

  private timesLogged(log, mark) {
    return fs
      .readFileSync(this.file(log), 'utf8')
      .split('\n')
      .filter((line) => line === mark).length;
  }
}
