// What ccperch can't know, in the words of "What can't be known" in the docs. Nothing else is excused.
// While an excuse holds, the state of the session's row is not judged.

const EXCUSES = {
  'You dismiss "Implement this plan?"': (session) => session.turn?.isPlanDismissed,
  "An MCP server opens a form in a terminal whose title can't be read": ({ terminal, openCalls }) =>
    openCalls.some(({ kind }) => kind === 'form') && !terminal.pid(),
};

export const isExcused = (session) => Object.values(EXCUSES).some((holds) => holds(session));
