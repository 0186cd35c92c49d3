// Holds what the monitor emitted against what Claude Code's own screen showed.
import { TAIL_MS } from './recording';

const FOLLOW_MS = 700;
const NOTICE_EXIT_MS = 3000;
const ALERT_MS = 1000;
/** Hooks and the registry run this far ahead of the screen. */
const AHEAD_MS = 400;
/** A dialog this short was answered by another hook. */
const FLASH_MS = 250;

const TRUTH_OF = {
  idle: 'idle',
  thinking: 'working',
  tool: 'working',
  permission: 'waiting',
  error: 'error',
};

const allowanceFor = (state) => (state === 'gone' ? NOTICE_EXIT_MS : FOLLOW_MS);

/** One sentence for each stretch shown wrongly and each alert that is missing, late, extra or left standing. */
export function faultsIn(lines, messages) {
  const stretches = stretchesOf(lines);
  return [
    ...stateFaults(stretches, messages),
    ...alertFaults(stretches, messages, lines),
    ...requestFaults(lines, messages),
    ...commandFaults(stretches, lines, messages),
  ];
}

/** Leaves out the rows and alerts of the other processes, whose screens were not recorded. */
export const onlyOf = (pid, messages) =>
  messages
    .filter(({ sessionKey = `${pid}` }) => sessionKey === `${pid}`)
    .map((message) =>
      message.sessions
        ? { ...message, sessions: message.sessions.filter((row) => row.pid === pid) }
        : message,
    );

function snapshotsBetween(first, last, messages) {
  if (first >= last) return [];
  const snapshots = messages.filter(({ type }) => type === 'snapshot');
  return [
    snapshots.findLast(({ at }) => at <= first),
    ...snapshots.filter(({ at }) => at > first && at < last),
  ];
}

/** A waiting row names the request that is on screen, or no single one. */
function requestFaults(lines, messages) {
  const truths = lines.filter(({ kind }) => kind === 'truth');
  return truths.flatMap(({ asks, t }, index) => {
    if (!asks) return [];
    const wrong = snapshotsBetween(t + FOLLOW_MS, truths[index + 1].t - AHEAD_MS, messages)
      .flatMap(({ sessions }) =>
        sessions.filter(({ status, requests }) => status === 'permission' && requests[0].kind !== 'other'),
      )
      .find(({ detail, requests }) => {
        if (detail === null) return requests.length < 2;
        // A tool's name leads what is not a command. Of several questions, only the topics are named.
        const named = detail.replace(/^(\w+|\d+ questions)(: |$)/, '').split(', ');
        return !named.every((text) => asks.includes(text));
      });
    return wrong ? [`names ${wrong.detail} while another is on screen`] : [];
  });
}

/** While a command runs, the row names it, or another that is running too. */
function commandFaults(stretches, lines, messages) {
  const eventsOf = (name) => lines.filter(({ payload }) => payload?.hook_event_name.startsWith(name));
  const calls = eventsOf('PreToolUse').map(({ t, payload: { tool_use_id: id, tool_input: input } }) => ({
    subject: input.command ?? input.file_path,
    isCommand: input.command !== undefined,
    from: t,
    to: eventsOf('PostToolUse').find(({ payload }) => payload.tool_use_id === id)?.t ?? t,
  }));
  const working = stretches.filter(({ state }) => state === 'working');
  return calls
    .filter(({ isCommand }) => isCommand)
    .flatMap((call) => {
      const others = calls.filter(({ from, to }) => from < call.to && to > call.from);
      const rows = working
        .flatMap(({ from, to }) =>
          snapshotsBetween(Math.max(from, call.from) + FOLLOW_MS, Math.min(to, call.to) - AHEAD_MS, messages),
        )
        .flatMap(({ sessions }) =>
          sessions.filter(({ status, attended }) => attended && TRUTH_OF[status] === 'working'),
        );
      const isNamed = ({ detail }) => others.some(({ subject }) => subject?.endsWith(detail));
      return rows.every(isNamed) ? [] : [`${call.subject} runs unnamed`];
    });
}

function stretchesOf(lines) {
  const isScripted = lines.every(({ content }) => !content || content.entrypoint?.startsWith('sdk'));
  const truths = isScripted ? [{ t: 0, state: 'gone' }] : lines.filter(({ kind }) => kind === 'truth');
  const changes = truths.filter(({ state }, index) => state !== truths[index - 1]?.state);
  // A session is on screen a little before it tells anyone.
  const firstHookAt = lines.find(({ kind }) => kind === 'hook').t;
  return changes.map(({ state, t }, index) => ({
    state,
    from: index === 0 ? Math.max(t, firstHookAt) : t,
    to: changes[index + 1]?.t ?? lines.at(-1).t + TAIL_MS,
    next: changes[index + 1]?.state,
  }));
}

function stateFaults(stretches, messages) {
  const shownIn = ({ sessions }) =>
    sessions.flatMap(({ attended, status }) => (attended ? [TRUTH_OF[status]] : [])).join(' and ') || 'gone';
  return stretches.flatMap(({ state, from, to }) => {
    const seen = snapshotsBetween(from + allowanceFor(state), to - AHEAD_MS, messages);
    const wrong = seen.map(shownIn).find((shown) => shown !== state);
    return wrong ? [`${state} shown as ${wrong}`] : [];
  });
}

function alertFaults(stretches, messages, lines) {
  const alertsOf = (kind) => messages.filter((message) => message.type === 'alert' && message.kind === kind);
  const prompts = stretches.filter(({ state, from, to }) => state === 'waiting' && to - from > FLASH_MS);
  const isDuring = ({ from, to }, time) => time >= from - AHEAD_MS && time <= to;

  const perPrompt = prompts.map((prompt) => {
    const alerts = alertsOf('permission').filter(({ at }) => isDuring(prompt, at));
    const requests = lines.filter(
      ({ payload, t }) => payload?.hook_event_name === 'PermissionRequest' && isDuring(prompt, t),
    );
    const isWithdrawn = ({ id }) =>
      messages.some(
        (other) =>
          other.type === 'withdraw' && other.id === id && other.at <= prompt.to + allowanceFor(prompt.next),
      );
    if (!(alerts[0]?.at <= prompt.from + ALERT_MS)) return 'no alert in time';
    if (alerts.length > Math.max(1, requests.length)) return 'too many alerts';
    if (alerts.length < new Set(requests.map(({ payload }) => payload.agent_id)).size)
      return 'an agent unannounced';
    return !alerts.every(isWithdrawn) && 'alert left standing';
  });
  const strays = alertsOf('permission').filter(({ at }) => !prompts.some((prompt) => isDuring(prompt, at)));
  const errors = stretches.filter(({ state }) => state === 'error');
  return [
    ...perPrompt,
    ...strays.map(() => 'alert with no prompt'),
    errors.length !== alertsOf('error').length && 'not one alert for each error',
  ].filter(Boolean);
}
