/** Claude Code prompts itself like this when background work has news. */
export const isWakeUp = (prompt = ''): boolean =>
  /^(.*\n)?<(task-notification|teammate-message)/.test(prompt);
