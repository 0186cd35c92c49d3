// All that the user can do. `when` says in which sessions an action is possible, from their state and record alone.
// An action with `bringsTurn` is given a turn from the grammar. One that finds ccperch at fault throws a Fault.
import { run } from '../../__tests__/support/processes';
import { Fault } from './fault';
import { movesOf, needsPlanMode } from './model/grammar';
import { newTurn, Script } from './model/script';

const isClaude = (session) => session.agent.name === 'claude';
const isReachable = ({ options, world }) => !options.isRemote || world.isLinkUp;
const rowOf = (session) => session.world.monitor.rowOf(session);
const ccperch = (session, ...args) => session.world.monitor.run(...args);
const hasDone = (session, ...names) => names.some((name) => session.doneSinceInput.includes(name));

const isIdle = (session, state) => state === 'idle' && !session.isInSideChat;
const isIdleAfterTurn = (session, state) => isIdle(session, state) && session.turns.length > 0;
const hasNothingRunning = (session, state) =>
  isIdleAfterTurn(session, state) && session.runningCalls.length === 0;
const isAtDialog = (session, state) => state === 'waiting' && !session.isPlanProposed;
const isListed = (session, state) => state !== 'gone' && isReachable(session);
const hasOnlyMainThread = (session) => session.liveScripts.every(({ isMain }) => isMain);

/** ccperch answers Claude Code's main thread, but no form. */
const isAnswerable = (session, state) =>
  isAtDialog(session, state) &&
  isClaude(session) &&
  isReachable(session) &&
  session.openCalls.every(({ isMain, kind }) => isMain && kind !== 'form');

export const SESSION_ACTIONS = {
  'type a prompt': { weight: 30, when: isIdle, bringsTurn: true, do: typePrompt },
  'approve in the terminal': { weight: 30, when: isAtDialog, do: approve },
  'press Esc': {
    weight: 5,
    when: (session, state) =>
      ['waiting', 'working'].includes(state) && hasOnlyMainThread(session) && !session.isInSideChat,
    do: pressEsc,
  },
  'take the proposed plan': {
    weight: 15,
    when: (session) => session.isPlanProposed,
    do(session) {
      session.isPlanProposed = false;
      session.beginTurn(['a result']);
      session.turn.prompt = 'Implement the plan.';
      session.terminal.press('Enter');
    },
  },
  'let the model go on': {
    weight: 20,
    when: (session) => !session.isInSideChat && session.scripts.some(({ isThinking }) => isThinking),
    do: (session) => (session.scripts.find(({ isThinking }) => isThinking).isThinking = false),
  },
  'let a command end': {
    weight: 15,
    when: (session) => !session.isInSideChat && session.runningCalls.length > 0,
    async do(session) {
      const call = session.runningCalls.at(-1);
      session.letEnd(call);
      await session.terminal.until(`the end of ${call.mark}`, () => session.hasEnded(call));
    },
  },

  'allow through ccperch': { weight: 25, when: isAnswerable, do: (session) => answer(session, 'allow') },
  'deny through ccperch': { weight: 12, when: isAnswerable, do: (session) => answer(session, 'deny') },
  'answer a closed request': {
    weight: 4,
    when: (session, state) => isListed(session, state) && session.calls.some(({ requestId }) => requestId),
    async do(session) {
      const { requestId } = session.calls.findLast((call) => call.requestId);
      const { code } = await ccperch(session, 'answer', requestId, 'allow');
      if (code === 0) throw new Fault('delivery', session, 'An answer to a closed request was taken.');
    },
  },
  reply: {
    weight: 20,
    // Claude Code drops a mod's message after Esc, until one is typed.
    when: (session, state) =>
      isIdleAfterTurn(session, state) &&
      isClaude(session) &&
      isReachable(session) &&
      !hasDone(session, 'press Esc'),
    bringsTurn: true,
    do: reply,
  },
  'reply too early': {
    weight: 3,
    when: (session, state) =>
      ['waiting', 'working'].includes(state) && isClaude(session) && isReachable(session),
    async do(session) {
      const { code } = await ccperch(session, 'reply', rowOf(session).id, newMessage(session, false));
      if (code === 0) throw new Fault('delivery', session, 'A reply was taken in the middle of a turn.');
    },
  },
  read: {
    weight: 6,
    when: (session, state) => isIdleAfterTurn(session, state) && isReachable(session),
    async do(session) {
      // Only `show` on a terminal marks a result as read.
      const { code, stdout } = await run('script', [
        '-qec',
        `ccperch show ${rowOf(session).id}`,
        '/dev/null',
      ]);
      if (code !== 0) throw new Fault('turn', session, `show failed: ${stdout}`);
      session.isUnread = false;
    },
  },
  'go there': {
    weight: 2,
    when: isListed,
    async do(session) {
      session.world.wentTo = session;
      await ccperch(session, 'focus', rowOf(session).id);
      session.isUnread &&= undefined;
    },
  },
  mute: {
    weight: 2,
    when: (session, state) => isListed(session, state) && !session.isMuted,
    do: setMuted(true),
  },
  unmute: {
    weight: 4,
    when: (session, state) => isListed(session, state) && session.isMuted,
    do: setMuted(false),
  },

  '/clear': {
    weight: 4,
    when: hasNothingRunning,
    async do(session) {
      await session.agent.clear(session.terminal);
      Object.assign(session, { turns: [], isUnread: false });
    },
  },
  '/compact': {
    weight: 3,
    when: (session, state) => isIdleAfterTurn(session, state) && !hasDone(session, '/compact'),
    async do(session) {
      await session.agent.compact(session.terminal);
      session.turn.isCompacted = true;
      session.isUnread = undefined;
    },
  },
  '/fork': {
    weight: 3,
    when: (session, state) => hasNothingRunning(session, state) && !hasDone(session, '/fork', '/compact'),
    async do(session) {
      await session.agent.fork(session.terminal);
      session.isUnread = undefined;
    },
  },
  '/rewind': {
    weight: 6,
    when: (session, state) =>
      hasNothingRunning(session, state) &&
      session.turns.length > 1 &&
      !session.turns.at(-2).isCompacted &&
      !hasDone(session, '/compact', '/rewind'),
    async do(session) {
      await session.agent.rewind(session.terminal, session.turn.prompt);
      session.rewoundTurn = session.turns.pop();
      session.isUnread = false;
    },
  },
  '/side': {
    weight: 4,
    when: (session, state) =>
      !isClaude(session) &&
      ['idle', 'working'].includes(state) &&
      session.turns.length > 0 &&
      !session.isInSideChat,
    do: askOnTheSide,
  },
  'close the side chat': {
    weight: 25,
    when: (session) => session.isInSideChat,
    async do(session) {
      await session.agent.closeSideChat(session.terminal);
      session.isInSideChat = false;
    },
  },
  '/quit': {
    weight: 3,
    when: (session, state) =>
      isClaude(session) ? hasNothingRunning(session, state) : canLeaveCodex(session, state),
    do: (session) => leave(session, () => session.agent.quit(session.terminal)),
  },
  kill: {
    weight: 2,
    when: (session, state) => (outlivesTerminal(session) ? canLeaveCodex(session, state) : state !== 'gone'),
    do: (session) => leave(session, () => process.kill(session.terminal.pid(), 'SIGKILL')),
  },
  resume: { weight: 15, when: (_, state) => state === 'gone', do: resume },
};

export const WORLD_ACTIONS = {
  'restart the monitor': {
    weight: 4,
    when: () => true,
    async do({ monitor, sessions }) {
      await monitor.stop();
      await monitor.start();
      sessions.forEach(expectNoNewAlert);
    },
  },
  'drop the link': {
    weight: 3,
    when: (world) => world.host && world.isLinkUp,
    async do(world) {
      await world.host.stop();
      world.isLinkUp = false;
    },
  },
  'bring the link back': {
    weight: 25,
    when: (world) => !world.isLinkUp,
    async do(world) {
      await world.host.start();
      world.isLinkUp = true;
      world.sessions.filter(({ options }) => options.isRemote).forEach(expectNoNewAlert);
    },
  },
};

/** A dialog that is already open when ccperch starts to follow or count its session gets no alert. */
function expectNoNewAlert(session) {
  for (const call of [...session.openCalls, session.turn ?? {}]) call.mayLackAlert = true;
}

/** Returns a new mark for the user's own words, and notes whether the agent should get them. */
function newMessage(session, shouldArrive) {
  const { mark } = session.world.newMark('words');
  session.messages.push({ mark, shouldArrive });
  return mark;
}

async function typePrompt(session, turn) {
  await session.agent.setMode(session.terminal, needsPlanMode(turn) ? 'plan' : 'ask');
  await session.terminal.say(session.beginTurn(turn));
}

async function reply(session, turn) {
  await session.agent.setMode(session.terminal, needsPlanMode(turn) ? 'plan' : 'ask');
  session.wasLastKeyTyped = false;
  const text = `${newMessage(session, true)} ${session.beginTurn(turn)}`;
  const { code, stderr } = await ccperch(session, 'reply', rowOf(session).id, text);
  if (code !== 0) throw new Fault('delivery', session, `A reply to an idle session was refused: ${stderr}`);
}

/** The row's request for a call. Claude Code's main thread has several only for calls that the row names. */
const requestFor = (session, { mark, isNamed }) =>
  rowOf(session)?.requests.find(({ summary }) => !isNamed || new RegExp(`\\b${mark}\\b`).test(summary));

async function approve(session) {
  const call = session.callOnScreen;
  Object.assign(call, { decision: 'allow', requestId: requestFor(session, call)?.id });
  session.wasLastKeyTyped = true;
  await session.agent.approve(session.terminal, call);
}

async function answer(session, decision) {
  const call = session.callOnScreen;
  const requestId = requestFor(session, call)?.id;
  Object.assign(call, { decision, requestId });
  session.wasLastKeyTyped = false;
  const { code, stderr } = await ccperch(session, 'answer', requestId, ...answerFor(session, call));
  if (code !== 0) throw new Fault('delivery', session, `An answer to an open request was refused: ${stderr}`);
}

function answerFor(session, { decision, kind }) {
  if (decision === 'deny') return ['deny', '--message', newMessage(session, true)];
  if (kind === 'question') return ['choose', newMessage(session, true)];
  return kind === 'plan' ? ['allow', '--mode', 'ask'] : ['allow'];
}

function pressEsc(session) {
  const { main, turn } = session;
  if (session.isPlanProposed) {
    session.isPlanProposed = false;
    turn.isPlanDismissed = true;
  } else if (session.openCalls[0]?.kind === 'form') {
    session.openCalls[0].decision = 'deny';
  } else {
    // Claude Code ends the command that it waits for, and Codex lets it run on.
    if (isClaude(session))
      main.calls.filter(({ waits }) => waits === 'foreground').forEach(session.letEnd, session);
    main.stop();
  }
  session.terminal.press('Escape');
}

function setMuted(isMuted) {
  return async (session) => {
    await ccperch(session, isMuted ? 'mute' : 'unmute', rowOf(session).id);
    session.isMuted = isMuted;
    expectNoNewAlert(session);
  };
}

async function askOnTheSide(session) {
  await session.agent.openSideChat(session.terminal);
  session.isInSideChat = true;
  const { mark } = session.world.newMark('side');
  const turn = newTurn();
  session.addScript(mark, new Script(session, turn, movesOf(['a result']), false));
  await session.terminal.say(`Go @@${mark}`);
  await session.terminal.until('the answer', (screen) => screen.includes(turn.texts[0]?.mark));
}

/** Under Codex's daemon, a turn goes on without its terminal. */
const outlivesTerminal = ({ options }) => options.hasDaemon;

const canLeaveCodex = (session, state) =>
  ['idle', 'working'].includes(state) && !session.isInSideChat && hasOnlyMainThread(session);

async function leave(session, end) {
  await end();
  await session.terminal.until('the shell', () => !session.terminal.pid());
  Object.assign(session, { isUnread: false, isPlanProposed: false, isInSideChat: false });
  if (outlivesTerminal(session)) return session.main?.cutShort();
  for (const script of session.scripts) script.stop();
  for (const call of session.runningCalls) session.letEnd(call);
  for (const call of session.calls) call.needsNoWakeUp = true;
  // Claude Code stores a rewind only with the next message.
  if (isClaude(session) && hasDone(session, '/rewind') && session.turn)
    session.turns.push(session.rewoundTurn);
}

async function resume(session) {
  const hasConversation = session.turns.length > 0;
  await session.agent.start(session.terminal, hasConversation, session.options);
  session.isUnread = undefined;
  session.isMuted &&= hasConversation;
}
