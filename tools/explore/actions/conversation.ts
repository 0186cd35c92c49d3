// What the user does to a conversation as a whole: the agents' slash commands, leaving, and coming back.
import { movesOf } from '../model/grammar';
import { newTurn, Script } from '../model/script';
import { hasDone, hasNoSubagent, isClaude, isIdleAfterTurn, isLeftToSubagent } from './conditions';

const hasNothingRunning = (session, state) =>
  isIdleAfterTurn(session, state) && session.runningCalls.length === 0;

/** Claude Code takes its subagents along into another conversation. Codex leaves them behind, out of the explorer's reach. */
const canChangeConversation = (session, state) =>
  isIdleAfterTurn(session, state) || (isClaude(session) && session.turn && isLeftToSubagent(session, state));

/** Codex takes a slash command in the middle of a turn too. */
const codexTakesCommands = (session, state) =>
  !isClaude(session) &&
  ['idle', 'working'].includes(state) &&
  !session.isInSideChat &&
  hasNoSubagent(session);

/** A resumed Codex doesn't show a subagent's open dialog again, and shows an edit's without the file that marks it. */
function canBeEnded(session, state) {
  const showsDialogAgain = hasNoSubagent(session) && session.openCalls.every(({ kind }) => kind !== 'edit');
  return state !== 'gone' && (!session.options.hasDaemon || showsDialogAgain);
}

export const ON_THE_CONVERSATION = {
  '/clear': {
    weight: 4,
    when: canChangeConversation,
    async do(session) {
      await session.agent.clear(session.terminal);
      session.noteLateSubagents();
      session.noteIfUnseen('move');
      Object.assign(session, { turns: [], isUnread: false });
    },
  },
  '/compact': {
    weight: 3,
    when: (session, state) => canChangeConversation(session, state) && !session.turn.isCompacted,
    async do(session) {
      await session.agent.compact(session.terminal);
      session.turn.isCompacted = true;
      Object.assign(session, { isUnread: undefined, rewoundTurn: undefined });
    },
  },
  '/fork': {
    weight: 3,
    when: (session, state) =>
      canChangeConversation(session, state) && !session.turn.isCompacted && !hasDone(session, '/fork'),
    async do(session) {
      await session.agent.fork(session.terminal);
      session.noteIfUnseen('move');
      Object.assign(session, { isUnread: undefined, rewoundTurn: undefined });
    },
  },
  '/rewind': {
    weight: 8,
    when: (session, state) =>
      isIdleAfterTurn(session, state) &&
      session.turns.length > 1 &&
      !session.turns.slice(-2).some(({ isCompacted }) => isCompacted) &&
      !session.turn.hasSecondPrompt &&
      !hasDone(session, '/rewind', '/fork'),
    async do(session) {
      await session.agent.rewind(session.terminal, session.turn.prompt);
      session.rewoundTurn = session.turns.pop();
      session.isUnread = false;
    },
  },
  '/side': {
    weight: 4,
    when: (session, state) => codexTakesCommands(session, state) && session.turns.length > 0,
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
    when: (session, state) => hasNothingRunning(session, state) || codexTakesCommands(session, state),
    do: (session) => leave(session, () => session.agent.quit(session.terminal)),
  },
  kill: {
    weight: 2,
    when: canBeEnded,
    do: (session) => leave(session, () => process.kill(session.terminal.pid(), 'SIGKILL')),
  },
  'close the terminal': {
    weight: 2,
    when: canBeEnded,
    do: (session) => leave(session, () => process.kill(session.terminal.pid(), 'SIGHUP')),
  },
  resume: {
    weight: 15,
    when: (_, state) => state === 'gone',
    async do(session) {
      const hasConversation = session.turns.length > 0;
      await session.agent.start(session.terminal, hasConversation, session.options);
      session.isUnread = undefined;
      session.isMuted &&= hasConversation;
      session.formsReopened += session.openCalls.filter(({ kind }) => kind === 'form').length;
    },
  },
};

async function askOnTheSide(session) {
  await session.agent.openSideChat(session.terminal);
  session.isInSideChat = true;
  const { mark } = session.world.newMark('side');
  const turn = newTurn();
  session.addScript(mark, new Script(session, turn, movesOf(['a result']), false));
  await session.terminal.say(`Do @@${mark} now`);
  await session.terminal.until('the answer', (screen) => screen.includes(turn.texts[0]?.mark));
}

async function leave(session, endAgent) {
  await endAgent();
  await session.terminal.until('the shell', () => !session.terminal.pid());
  session.noteIfUnseen('leave');
  if (session.isMuted && session.doneUnseen.includes('move')) session.isMuted = undefined;
  if (session.isPlanProposed) session.turn.isPlanDismissed = true;
  Object.assign(session, { isUnread: false, isPlanProposed: false, isInSideChat: false });
  // Under Codex's daemon, a turn goes on without its terminal.
  if (session.options.hasDaemon) return session.main?.cutShort();

  for (const script of session.scripts) script.stop();
  for (const call of session.runningCalls) session.letEnd(call);
  for (const call of session.calls) call.needsNoWakeUp = true;
  // Claude Code stores a rewind only with the next message, compaction or fork.
  if (isClaude(session) && session.rewoundTurn && session.turn) session.turns.push(session.rewoundTurn);
  session.rewoundTurn = undefined;
}
