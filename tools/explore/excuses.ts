// What ccperch can't know, in the words of "What can't be known" in the docs. Nothing else is excused.
// While an excuse holds for a session, the one thing that it covers is not judged.
import { isClaude, isReachable } from './actions/conditions';

const EXCUSES = {
  'You dismiss "Implement this plan?"': {
    covers: 'state',
    holds: ({ turn }) => turn?.isPlanDismissed,
  },
  "An MCP server opens a form in a terminal whose title can't be read": {
    covers: 'state',
    holds: ({ terminal, openCalls }) => openCalls.some(({ kind }) => kind === 'form') && !terminal.pid(),
  },
  'A turn outlives its terminal, and ends before any monitor runs': {
    covers: 'unread result',
    holds: ({ turn }) => turn?.hasEndedUnseen,
  },
  'A muted terminal moves to another thread, and is closed before any monitor runs': {
    covers: 'mute',
    holds: ({ isMuted }) => isMuted === undefined,
  },
  'A request closes while no monitor runs': {
    covers: 'stored secret',
    holds: (session) => !isClaude(session) && !isReachable(session),
  },
};

export const isExcused = (session, what) =>
  Object.values(EXCUSES).some(({ covers, holds }) => covers === what && holds(session));
