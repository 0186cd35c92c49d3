// What the user does to a session through ccperch's commands.
import { run } from '../../../__tests__/support/processes';
import { isExcused } from '../excuses';
import { Fault } from '../fault';
import { hasDone, isAtDialog, isClaude, isIdleAfterTurn, isInTurn, isReachable } from './conditions';
import { setModeFor } from './turn';

const isListed = (session, state) => state !== 'gone' && isReachable(session);

/** Only Claude Code takes answers and replies. */
const canBeSpokenTo = (session) => isClaude(session) && isReachable(session);

/** A subagent's request and a form are the terminal's to answer. */
const isAnswerable = (session, state) =>
  canBeSpokenTo(session) &&
  isAtDialog(session, state) &&
  session.openCalls.every(({ isMain, kind }) => isMain && kind !== 'form');

export const THROUGH_CCPERCH = {
  'allow through ccperch': { weight: 25, when: isAnswerable, do: (session) => answer(session, 'allow') },
  'deny through ccperch': { weight: 12, when: isAnswerable, do: (session) => answer(session, 'deny') },
  'answer a closed request': {
    weight: 3,
    when: (session) => canBeSpokenTo(session) && session.calls.some(({ decision }) => decision),
    do(session) {
      const { requestId } = session.calls.findLast(({ decision }) => decision);
      return expectRefusal(session, 'answer', requestId, 'allow');
    },
  },
  reply: {
    weight: 20,
    // After Esc, Claude Code drops a mod's messages until one is typed. After a usage limit, it goes on by itself.
    when: (session, state) =>
      canBeSpokenTo(session) &&
      isIdleAfterTurn(session, state) &&
      !hasDone(session, 'press Esc') &&
      !session.hasHitLimit,
    bringsTurn: true,
    async do(session, turn) {
      await setModeFor(session, turn);
      await expectSuccess(
        session,
        'reply',
        session.row.id,
        `${newWords(session, true)} ${session.beginTurn(turn)}`,
      );
    },
  },
  'reply too early': {
    weight: 3,
    when: (session, state) => canBeSpokenTo(session) && isInTurn(session, state),
    do: (session) => expectRefusal(session, 'reply', session.row.id, newWords(session, false)),
  },
  read: {
    weight: 6,
    when: (session, state) =>
      isReachable(session) &&
      (isIdleAfterTurn(session, state) ||
        (state === 'gone' && session.isUnread && !isExcused(session, 'unread result'))),
    async do(session) {
      // Only `show` on a terminal marks a result as read.
      const { code, stdout } = await run('script', ['-qec', `ccperch show ${session.row.id}`, '/dev/null']);
      if (code !== 0) throw new Fault('turn', session, `show failed: ${stdout}`);
      session.isUnread = false;
    },
  },
  'go there': {
    weight: 2,
    when: isListed,
    async do(session) {
      session.world.wentTo = session;
      await session.world.monitor.run('focus', session.row.id);
      session.isUnread &&= undefined;
    },
  },
  mute: {
    weight: 2,
    when: (session, state) => isListed(session, state) && !session.isMuted,
    do: (session) => setMuted(session, true),
  },
  unmute: {
    weight: 4,
    when: (session, state) => isListed(session, state) && session.isMuted,
    do: (session) => setMuted(session, false),
  },
};

async function expectSuccess(session, command, ...args) {
  const { code, stdout, stderr } = await session.world.monitor.run(command, ...args);
  if (code !== 0) throw new Fault('delivery', session, `${command} was refused: ${stdout}${stderr}`);
}

async function expectRefusal(session, command, ...args) {
  const { code, stdout } = await session.world.monitor.run(command, ...args);
  if (code === 0) throw new Fault('delivery', session, `${command} was taken, and should not be: ${stdout}`);
}

/** Returns a new mark for the user's own words, and notes whether the agent should get them. */
function newWords(session, shouldArrive, call = undefined) {
  const { mark } = session.world.newMark('words');
  session.messages.push({ mark, shouldArrive, call });
  return mark;
}

function answer(session, decision) {
  const call = session.decide(decision);
  const { requestId, kind } = call;
  const send = (...how) => expectSuccess(session, 'answer', requestId, ...how);
  if (decision === 'deny') return send('deny', '--message', newWords(session, true, call));
  if (kind === 'question') return send('choose', newWords(session, true, call));
  return kind === 'plan' ? send('allow', '--mode', 'ask') : send('allow');
}

async function setMuted(session, isMuted) {
  await expectSuccess(session, isMuted ? 'mute' : 'unmute', session.row.id);
  session.isMuted = isMuted;
  session.expectNoNewAlert();
}
