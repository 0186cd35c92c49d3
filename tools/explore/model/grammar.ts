// The turns that the mock model can play. A turn is up to three parts and then an ending.
//
// Each is a list of moves, and a move is one answer of the model:
//   says     the kind of text, from TEXTS
//   calls    the kinds of tool call, from calls.ts
//   thinks   the model holds this answer back until the user lets it go on
//   fails    the API refuses the request
//   isSentBack   another tool's Stop hook makes the agent go on after this answer
//
// `only` names the one agent that can play a row, and `inPlanMode` marks what belongs to a planning turn.
import { rowsOf } from '../random';

export const TEXTS = {
  finding: (mark) => `I found ${mark} in the logs.`,
  secret: (mark, secret) => `For ${mark} the password is ${secret} as before.`,
  result: (mark) => `The work on ${mark} is finished, and all of it is in place.`,
  question: (mark) => `The migration loses data. Shall I revert ${mark}?`,
  remark: (mark) => `Noted ${mark}.`,
  plan: (mark) => `<proposed_plan>\n# Move ${mark}\n1. Buy paint\n</proposed_plan>`,
};

export const PARTS = {
  'a finding': { weight: 3, moves: [{ says: 'finding', calls: ['check'] }] },
  'a failing check': { weight: 2, moves: [{ calls: ['failing check'] }] },
  'a long thought': {
    weight: 3,
    moves: [
      { says: 'finding', calls: ['check'] },
      { thinks: true, calls: ['check'] },
    ],
  },
  'a command': { weight: 4, moves: [{ calls: ['command'] }] },
  'a failing command': { weight: 2, moves: [{ says: 'finding', calls: ['failing command'] }] },
  'a slow command': { weight: 3, moves: [{ calls: ['slow command'] }] },
  'a background command': { weight: 4, moves: [{ calls: ['background command'] }] },
  'a command with a secret': { weight: 3, moves: [{ calls: ['secret command'] }] },
  'two commands at once': { weight: 3, moves: [{ calls: ['slow command', 'slow command'] }] },
  'two reads at once': { weight: 2, only: 'claude', moves: [{ calls: ['read', 'read'] }] },
  'an edit': { weight: 4, moves: [{ calls: ['edit'] }] },
  'a question': { weight: 3, only: 'claude', moves: [{ calls: ['question'] }] },
  'a question in passing': { weight: 2, only: 'codex', moves: [{ calls: ['passing question'] }] },
  'a form': { weight: 2, moves: [{ calls: ['form'] }] },
  'a subagent that thinks': { weight: 2, moves: [{ calls: ['thinking subagent'] }] },
  'a subagent that asks': { weight: 2, moves: [{ calls: ['asking subagent'] }] },
  'a subagent that asks later': { weight: 2, moves: [{ calls: ['slow subagent'] }] },
  'a question for the plan': { weight: 1, inPlanMode: true, moves: [{ calls: ['question'] }] },
};

export const ENDINGS = {
  'a result': { weight: 6, moves: [{ says: 'result' }] },
  'a closing question': { weight: 5, moves: [{ says: 'question' }] },
  'a result with a secret': { weight: 2, moves: [{ says: 'secret' }] },
  'a result that is sent back': {
    weight: 1,
    moves: [{ says: 'result', isSentBack: true }, { says: 'remark' }],
  },
  'a question that is sent back': {
    weight: 1,
    moves: [{ says: 'question', isSentBack: true }, { says: 'remark' }],
  },
  'an error': { weight: 2, moves: [{ fails: 'error' }] },
  'a usage limit': { weight: 1, moves: [{ fails: 'limit' }] },
  'a plan': {
    weight: 2,
    only: 'claude',
    inPlanMode: true,
    moves: [{ calls: ['plan file', 'plan tool'] }, { calls: ['plan'] }, { says: 'result' }],
  },
  'a proposed plan': { weight: 2, only: 'codex', inPlanMode: true, moves: [{ says: 'plan' }] },
};

/** What each kind of subagent plays. */
export const SUBAGENTS = {
  thinking: [{ calls: ['check'] }, { thinks: true, says: 'remark' }],
  slow: [{ thinks: true, calls: ['command'] }, { says: 'remark' }],
  asking: [{ calls: ['command'] }, { says: 'remark' }],
};

/** The names of a random turn's parts and ending. */
export function drawTurn(random, agent, mayPlan) {
  const playable = (table) => rowsOf(table).filter(({ only = agent }) => only === agent);
  const ending = random.weighted(playable(ENDINGS).filter(({ inPlanMode }) => mayPlan || !inPlanMode));
  const parts = playable(PARTS).filter(({ inPlanMode }) => inPlanMode === ending.inPlanMode);
  const length = random.between(0, ending.inPlanMode ? 1 : 3);
  return [...Array.from({ length }, () => random.weighted(parts).name), ending.name];
}

export const movesOf = (turn) => turn.flatMap((name) => (PARTS[name] ?? ENDINGS[name]).moves);

export const needsPlanMode = (turn) => Boolean(ENDINGS[turn.at(-1)].inPlanMode);
