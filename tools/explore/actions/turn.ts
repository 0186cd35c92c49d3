// What the user does in the terminal to begin a turn and get it to its end, and the waits that the user ends.
import { needsPlanMode } from '../model/grammar';
import { isAtDialog, isClaude, isIdle, isInTurn, isLeftToSubagent } from './conditions';

export const IN_A_TURN = {
  'type a prompt': {
    weight: 30,
    when: (session, state) => isIdle(session, state) || isLeftToSubagent(session, state),
    bringsTurn: true,
    async do(session, turn) {
      await setModeFor(session, turn);
      await session.terminal.say(session.beginTurn(turn));
    },
  },
  'approve in the terminal': {
    weight: 30,
    when: isAtDialog,
    do: (session) => session.agent.approve(session.terminal, session.decide('allow')),
  },
  'press Esc': {
    weight: 5,
    when: takesEsc,
    do: pressEsc,
  },
  'add a message in mid-turn': {
    weight: 4,
    when: (session, state) => isClaude(session) && state === 'working' && session.main.isThinkingBeforeCall,
    async do(session) {
      await session.terminal.say(`Also this, ${session.world.newMark('aside').mark}`);
      await session.terminal.shows(/to edit queued/);
      // Claude Code takes the message with the result of its next call.
      session.main.isThinking = false;
      Object.assign(session.turn, { hasSecondPrompt: true, asks: session.turn.asks && undefined });
    },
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
      // Codex has already killed the command if it has left the command's thread.
      await session.terminal.until(`the end of ${call.mark}`, () => !session.hasProcess(call));
    },
  },
};

export const setModeFor = ({ agent, terminal }, turn) =>
  agent.setMode(terminal, needsPlanMode(turn) ? 'plan' : 'ask');

function takesEsc(session, state) {
  const { openCalls } = session;
  if (!isInTurn(session, state) || isLeftToSubagent(session, state)) return false;
  // After Esc, Codex hides a subagent's queued dialog behind /subagents.
  return isClaude(session) || openCalls.length === 1 || openCalls.every(({ isMain }) => isMain);
}

function pressEsc(session) {
  const { main, turn, callOnScreen } = session;
  if (session.isPlanProposed) {
    session.isPlanProposed = false;
    turn.isPlanDismissed = true;
  } else if (callOnScreen?.kind === 'form') {
    // The form is cancelled, and the turn goes on.
    session.decide('deny');
  } else if (callOnScreen && !callOnScreen.isMain) {
    // Claude Code's subagent goes on after a No, and Codex's stops.
    session.decide('deny');
    if (!isClaude(session)) session.scripts.find(({ calls }) => calls.includes(callOnScreen)).stop();
  } else {
    // Claude Code kills the command that it waits for. Codex's stays on record as running, until the user lets it end.
    if (isClaude(session)) for (const call of main.calls) call.isLetGo ||= call.waits === 'foreground';
    main.stop();
  }
  session.terminal.press('Escape');
}
