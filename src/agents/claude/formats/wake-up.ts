// The prompts that Claude Code gives itself.

/** True for a prompt that reports on background work. */
export const isWakeUp = (prompt = ''): boolean =>
  /^(.*\n)?<(task-notification|teammate-message)/.test(prompt);

/**
 * True for a prompt which says that a command run by Claude Code's Monitor tool has printed a line, and is still
 * running. The notification of a task that has ended differs by having a status.
 */
export const isMonitorEvent = (prompt: string): boolean =>
  /^(.*\n)?<task-notification/.test(prompt) && !prompt.includes('<status>');
