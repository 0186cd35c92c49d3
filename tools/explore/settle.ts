// Waits for the world to come to rest, and then for ccperch to agree with it. Speed is the benchmark's business,
// so only a disagreement that lasts is a fault.
import { sleep } from '../../__tests__/support/waiting';
import { SESSION_CHECKS, WORLD_CHECKS } from './checks';
import { Fault } from './fault';
import { SCREEN_TIMEOUT_MS } from './world/terminal';

/** A dialog takes no key in its first moments. */
const STILL_FOR_MS = 600;
/** Codex's log takes up to 11 s to tell of an answer, and a monitor up to 16 s to notice a dropped event. */
const AGREEMENT_TIMEOUT_MS = 30_000;
/** On a machine so busy that the timeout covers few tries, there are still this many. */
const LEAST_TRIES = 8;

/** Returns each session's state, once none has moved for a moment. */
export async function comeToRest({ sessions }, wasThroughCcperch = false) {
  const deadline = Date.now() + SCREEN_TIMEOUT_MS;
  let [last, since] = [undefined, 0];
  for (; ; await sleep(150)) {
    const states = sessions.map((session) => session.state);
    const now = JSON.stringify([states, sessions.map(({ heard }) => heard.length)]);
    if (now !== last) [last, since] = [now, Date.now()];
    const restless = sessions[states.indexOf('moving')];
    if (!restless && Date.now() - since >= STILL_FOR_MS) return states;
    if (restless && Date.now() > deadline) {
      // An answer that ccperch lost, or gave unasked, also keeps the screen from matching the record.
      const [wrong] = SESSION_CHECKS.delivery({ session: restless });
      if (wrong && wasThroughCcperch) throw new Fault('delivery', restless, wrong);
      throw new Error(
        `${restless.name} doesn't come to rest. By the record it is ${restless.recordedState}.`,
      );
    }
  }
}

/** Yields all that is wrong now. Reading a turn is dear, so only the turns of `sessionsToRead` are read. */
export async function* faultsNow(world, states, sessionsToRead) {
  for (const [name, check] of Object.entries(SESSION_CHECKS))
    for (const [index, session] of world.sessions.entries()) {
      if (session.options.isRemote && !world.isLinkUp) continue;
      if (name === 'turn' && !sessionsToRead.includes(session)) continue;
      const seen = { session, state: states[index], row: session.row };
      for await (const wrong of check(seen)) yield new Fault(name, session, wrong);
    }
  for (const [name, check] of Object.entries(WORLD_CHECKS))
    for await (const wrong of check(world)) yield new Fault(name, undefined, wrong);
}

/** Looks again and again, and returns a fault only if there is still one when the time is up. */
export async function lastingFault(findFault) {
  const deadline = Date.now() + AGREEMENT_TIMEOUT_MS;
  for (let tries = 1; ; tries++) {
    const fault = await findFault();
    if (!fault || (Date.now() > deadline && tries >= LEAST_TRIES)) return fault;
    await sleep(Math.min(100 * tries, 1500));
  }
}
