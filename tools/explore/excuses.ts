// What ccperch can't know, in the words of "What can't be known" in the docs. Nothing else is excused.
// While an excuse holds, the state of the session's row is not judged.

const EXCUSES = {
  'You dismiss "Implement this plan?"': (session) => session.turn?.isPlanDismissed,
};

export const isExcused = (session) => Object.values(EXCUSES).some((holds) => holds(session));
