// An event name that a release doesn't know makes it warn at every start, or skip the whole settings file.
import compare from 'semver/functions/compare';

/** The first release known to accept each event. */
const FIRST_RELEASES: Record<string, string> = {
  SessionStart: '0.0.0',
  UserPromptSubmit: '0.0.0',
  PreToolUse: '0.0.0',
  PostToolUse: '0.0.0',
  Notification: '0.0.0',
  SubagentStop: '0.0.0',
  Stop: '0.0.0',
  SessionEnd: '0.0.0',
  SubagentStart: '2.0.43',
  PermissionRequest: '2.0.45',
  PostToolUseFailure: '2.1.76',
  Elicitation: '2.1.76',
  ElicitationResult: '2.1.76',
  StopFailure: '2.1.78',
};

/** Each costs Claude Code a shell at every tool call. */
export const isToolEvent = (event: string): boolean =>
  ['PreToolUse', 'PostToolUse', 'PostToolUseFailure'].includes(event);

export const eventsKnownTo = (version: string): string[] =>
  Object.entries(FIRST_RELEASES).flatMap(([event, first]) => (compare(version, first) >= 0 ? [event] : []));

/** The oldest release that accepts all these events. */
export const releaseKnowing = (events: readonly string[]): string =>
  events
    .flatMap((event) => (Object.hasOwn(FIRST_RELEASES, event) ? (FIRST_RELEASES[event] ?? []) : []))
    .sort(compare)
    .at(-1) ?? '0.0.0';
