// The prompts that Claude Code gives itself.

/** True for a prompt that reports on background work. */
export const isWakeUp = (prompt = ''): boolean =>
  /^(.*\n)?<(task-notification|teammate-message)/.test(prompt);

/** A monitor has printed a line, and runs on. The notification of a task that has ended gives its status. */
export const isMonitorEvent = (prompt: string): boolean =>
  /^(.*\n)?<task-notification/.test(prompt) && !prompt.includes('<status>');
