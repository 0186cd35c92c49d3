// Plays one day: draws or replays its steps, and checks after each.
//
// A day is `{ seed, cast, unloadsAtOnce, steps }`, and a step is `{ who, action, turn }`.
import { inOwnHome } from '../own-home';
import { possibleActions } from './actions/all';
import { THROUGH_CCPERCH } from './actions/ccperch';
import { hasNoSubagent } from './actions/conditions';
import { leftovers } from './checks';
import { Fault } from './fault';
import { drawTurn } from './model/grammar';
import { randomFor } from './random';
import { describeFault, describeStep } from './report';
import { comeToRest, faultsNow, lastingFault } from './settle';
import { World } from './world/world';

const STEPS_A_DAY = 40;

/** A day's sessions: one of each agent here, one of either on a host, and up to two more. */
export function newDay(seed) {
  const random = randomFor(seed, 'cast');
  const codex = () => ({ agent: 'codex', hasDaemon: random.chance(0.8) });
  const more = Array.from({ length: random.between(0, 2) }, () =>
    random.chance(0.7) ? codex() : { agent: 'claude' },
  );
  const remote = { ...(random.chance(0.5) ? codex() : { agent: 'claude' }), isRemote: true };
  const cast = [{ agent: 'claude' }, codex(), remote, ...more];
  const names = ['ash', 'birch', 'cedar', 'elm', 'fir'];
  return {
    seed,
    cast: cast.map((member, index) => ({ name: names[index], ...member })),
    unloadsAtOnce: random.chance(0.7),
  };
}

/** Yields the day's own steps, without those that are not possible by then, or else random ones. */
function* stepsOf(day, possibleNow) {
  for (let index = 0; index < (day.steps?.length ?? STEPS_A_DAY); index++) {
    const [given, random] = [day.steps?.[index], randomFor(day.seed, index)];
    const chosen = given
      ? possibleNow().find(({ name, session }) => name === given.action && session?.name === given.who)
      : random.weighted(possibleNow());
    if (!chosen) continue;
    const { name: action, session, bringsTurn } = chosen;
    // In plan mode, Claude Code has a model judge a subagent's commands, which the mock model can't do.
    // Nor can the mock model count on being told the plan's file with a reply.
    const turn =
      bringsTurn && drawTurn(random, session.agent.name, hasNoSubagent(session) && action !== 'reply');
    yield [given ?? { who: session?.name, action, turn }, chosen];
  }
}

/**
 * Returns `{ steps, faults, recording, screens }`, and `error` if the explorer lost its way.
 * With `keepGoing`, the day goes on after a fault, and each kind of fault is noted once.
 */
export async function playDay(day, { cli, endsAt = Infinity, keepGoing = false, print = (_) => _ }) {
  const world = new World();
  const [steps, faults] = [[], []];
  const screens = () =>
    Object.fromEntries(world.sessions.map(({ name, terminal }) => [name, terminal.screen()]));
  let states;

  function noteFault(fault) {
    faults.push(fault);
    print(describeFault(fault));
  }

  async function check(sessionsToRead) {
    const isNew = ({ kind }) => !faults.some((known) => known.kind === kind);
    const fault = await lastingFault(async () => {
      for await (const found of faultsNow(world, states, sessionsToRead)) if (isNew(found)) return found;
    });
    if (!fault) return;
    if (!keepGoing) throw fault;
    noteFault(fault);
    for await (const found of faultsNow(world, states, sessionsToRead)) if (isNew(found)) noteFault(found);
  }

  async function play() {
    await world.setUp(day, cli);
    states = await comeToRest(world);
    await check([]);
    for (const [step, { session, do: act }] of stepsOf(day, () => possibleActions(world, states))) {
      // The clock doesn't end a day while the link is down, so that the host's sessions get their last check.
      if (Date.now() > endsAt && world.isLinkUp) break;
      steps.push(step);
      print(describeStep(step));
      world.note('step', step);
      await act(session ?? world, step.turn);
      if (session && !step.turn) session.doneSinceInput.push(step.action);
      states = await comeToRest(world, step.action in THROUGH_CCPERCH);
      world.note('screens', screens());
      // Each step has the turn of one more session read, in case it has disturbed that.
      await check([session, world.sessions[steps.length % world.sessions.length]]);
      for (const { terminal } of world.sessions) terminal.leave();
    }
    await endDay(world);
  }

  return inOwnHome(async () => {
    const error = await play().catch((thrown) => {
      if (!(thrown instanceof Fault)) return thrown;
      noteFault(thrown);
    });
    const outcome = { steps, faults, error, recording: world.recording, screens: screens() };
    for (const script of world.scripts.values()) script.stop();
    return outcome;
  });
}

/** The user closes every terminal, and then the monitor. */
async function endDay(world) {
  const { sessions, monitor } = world;
  for (const { terminal } of sessions.filter(({ terminal }) => terminal.pid())) {
    process.kill(terminal.pid(), 'SIGHUP');
    await terminal.until('the shell', () => !terminal.pid());
  }
  await monitor.stop();
  const wrong = await lastingFault(() => leftovers(world).next().value);
  if (wrong) throw new Fault('leftovers', undefined, wrong);
}
