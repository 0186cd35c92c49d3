// What ccperch can't know, in the words of "What can't be known" in docs/codex.md. Nothing else is excused.

const isCodex = (session) => session.agent.name === 'codex';

const EXCUSES = {
  '"Implement this plan?" is dismissed': (session) => session.turn?.isPlanDismissed,
  'Two terminals open threads within a second or so': (session) =>
    isCodex(session) && session.options.hasDaemon,
};

export const isExcused = (name, session) => Boolean(EXCUSES[name](session));
