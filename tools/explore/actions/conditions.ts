// What the tables of actions ask about a session and its state.

export const isClaude = ({ agent }) => agent.name === 'claude';

export const isReachable = ({ options, world }) => !options.isRemote || world.isLinkUp;

export const hasDone = ({ doneSinceInput }, ...actions) =>
  actions.some((action) => doneSinceInput.includes(action));

export const hasNoSubagent = ({ liveScripts }) => liveScripts.every(({ isMain }) => isMain);

export const isIdle = (session, state) => state === 'idle' && !session.isInSideChat;

export const isIdleAfterTurn = (session, state) => isIdle(session, state) && session.turns.length > 0;

/** The main turn has ended, so the prompt is free, but a subagent is still at work. */
export const isLeftToSubagent = (session, state) =>
  state === 'working' && session.main.isOver && !session.isInSideChat;

export const isInTurn = (session, state) => ['waiting', 'working'].includes(state) && !session.isInSideChat;

export const isAtDialog = (session, state) => state === 'waiting' && !session.isPlanProposed;
