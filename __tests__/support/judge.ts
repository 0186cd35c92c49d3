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
  return [...stateFaults(stretches, messages), ...alertFaults(stretches, messages, lines)];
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
  const snapshots = messages.filter(({ type }) => type === 'snapshot');
  const shownIn = ({ sessions }) =>
    sessions.flatMap(({ attended, status }) => (attended ? [TRUTH_OF[status]] : [])).join(' and ') || 'gone';
  return stretches.flatMap(({ state, from, to }) => {
    const [first, last] = [from + allowanceFor(state), to - AHEAD_MS];
    const seen = [
      snapshots.findLast(({ at }) => at <= first),
      ...snapshots.filter(({ at }) => at > first && at < last),
    ];
    const wrong = first < last && seen.map(shownIn).find((shown) => shown !== state);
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
