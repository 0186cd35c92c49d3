// What has to be true whenever the world is at rest. Each check yields a sentence for each thing that is wrong.
// They know the screens, the mock model's record and what ccperch's commands print, and nothing of its code.
import { spawnSync } from 'node:child_process';
import { isDeepStrictEqual } from 'node:util';
import { isExcused } from './excuses';

const SECRETS = /hunter\d+hunter/g;
const STATUSES = { waiting: ['permission'], working: ['thinking', 'tool'], idle: ['idle', 'error'] };

const timesIn = (text, mark) => text.match(new RegExp(`\\b${mark}\\b`, 'g'))?.length ?? 0;

/** These are given each session that ccperch can reach, with its state and its row. The cheap ones come first. */
export const SESSION_CHECKS = {
  /** The agent got exactly the answers and replies that were given, each once and in the right place. */
  *delivery({ session }) {
    for (const call of session.calls.filter(({ proof }) => ['job', 'file'].includes(proof))) {
      const [times, due] = [session.timesDone(call), call.decision === 'allow' ? 1 : 0];
      if (times !== due)
        yield `${call.mark} was carried out ${times} times, after the answer "${call.decision}".`;
    }
    for (const { mark, shouldArrive, call } of session.messages)
      for (const hearer of session.world.sessions) {
        const times = Math.max(0, ...hearer.heard.map((conversation) => timesIn(conversation, mark)));
        const due = Number(shouldArrive && hearer === session);
        // An answer reaches the model only once all the calls of its move have ended, which Esc can prevent.
        const mayBeOnItsWay = call && !call.isReported;
        if (times > due || (times < due && !mayBeOnItsWay))
          yield `${hearer.name} got ${mark} ${times} times.`;
      }
  },

  /** A dialog on screen is a waiting row with one alert, and no other row waits. */
  *dialog({ session, state, row }) {
    const { monitor } = session.world;
    const others = monitor.rowsOf(session).filter((other) => other !== row || state === 'gone');
    if (others.some(({ background }) => !background)) yield 'A row has no agent in a terminal behind it.';
    if (isExcused(session, 'state')) return;
    // Under Codex's daemon, a request stays open after its terminal has gone.
    const waitsWithoutTerminal = state === 'gone' && session.openCalls.length > 0;
    if (others.some(({ status }) => status === 'permission') !== waitsWithoutTerminal)
      yield waitsWithoutTerminal
        ? 'A request is open, and no row waits.'
        : 'A row waits, and has no terminal.';
    if (state === 'gone') return;
    if (!row || row.background) return yield 'The session has no row with a terminal.';
    if (!STATUSES[state].includes(row.status))
      return yield `The session is ${state}, and its row says ${row.status}.`;
    if (row.muted !== session.isMuted && !isExcused(session, 'mute'))
      yield `The row has muted: ${row.muted}.`;

    const call = session.callOnScreen;
    if (call?.isNamed && !row.requests.some(({ summary }) => timesIn(summary, call.mark)))
      yield `The dialog asks about ${call.mark}, and the row doesn't name it.`;
    const dialogs = session.openCalls.length + Number(session.isPlanProposed);
    if (row.requests.length > dialogs)
      yield `The row has ${row.requests.length} requests, and ${dialogs} are open.`;

    const alerts = monitor.openAlerts(row).length;
    const isAlertDue =
      state === 'waiting' && session.isMuted === false && !(call ?? session.turn).mayLackAlert;
    if (alerts < Number(isAlertDue) || alerts > dialogs)
      yield `${alerts} alerts stand for ${dialogs} dialogs.`;
    if (monitor.dialogAlerts(row).length > session.dialogsSoFar) yield 'A dialog was announced twice.';
  },

  /** An unread result stays until it is read, and a question until it is answered. */
  *result({ session, state, row }) {
    const { turn, isUnread } = session;
    if (state === 'gone' && isUnread && !row?.unread && !isExcused(session, 'unread result'))
      yield 'A turn ended after its terminal, and is not listed as unread.';
    if (state !== 'idle' || !row || isExcused(session, 'state')) return;
    if (turn?.ending === 'failed') {
      if (row.status !== 'error' && session.doneSinceInput.length === 0)
        yield 'The turn failed, and the row shows no error.';
      return;
    }
    if (row.status === 'error') yield 'The row shows an error, and the turn did not fail.';
    if (turn?.ending === 'stopped') return;
    if (isUnread !== undefined && row.unread !== isUnread) yield `The row has unread: ${row.unread}.`;
    const { asks } = turn ?? { asks: false };
    if (asks !== undefined && row.asks !== asks) yield `The row has asks: ${row.asks}.`;
  },

  /** Going to a row reaches its own terminal, or none. */
  *terminal({ session, state, row }) {
    const { wentTo } = session.world;
    if (session.terminal.isInFront() && wentTo !== session)
      yield `Going to ${wentTo?.name} reached this terminal.`;
    if (state !== 'gone' && row?.pid && row.pid !== session.terminal.pid())
      yield 'The row has the pid of another process.';
  },

  /** All that was said, run and changed since the user's last input is in `show --turn`, and nothing else is. */
  async *turn({ session, state, row }) {
    const { monitor, showsWholeTurns } = session.world;
    const { texts = [], calls = [] } = session.turn ?? {};
    if (!row || (state === 'waiting' && !showsWholeTurns)) return;
    const { code, stdout, stderr } = await monitor.run(
      'show',
      row.id,
      ...(showsWholeTurns ? ['--turn'] : []),
    );
    // The work of a subagent that outlasted a new input may be shown in either turn.
    const ofLateSubagents = session.lateSubagents.flatMap(({ marks }) => marks);
    const wasDone = (call) => call.proof === 'none needed' || (call.proof && session.timesDone(call) > 0);
    const dueCalls = calls.filter(
      (call) => wasDone(call) && (call.isMain || !ofLateSubagents.includes(call.mark)),
    );
    const due = [...texts.filter(({ isMain }) => isMain), ...(showsWholeTurns ? dueCalls : [])];
    if (code !== 0 && due.length > 0) return yield `show failed: ${stderr}`;

    for (const { mark, kind } of due) if (!timesIn(stdout, mark)) yield `The turn lacks ${mark} (${kind}).`;
    // An earlier turn's background command can end in this one, and Claude Code's notice of that names it.
    const withoutNotices = stdout.replaceAll(/Background command ".*/g, '');
    for (const shown of new Set(withoutNotices.match(/\b(said|call)\d+\b/g)))
      if (![...texts, ...calls].some(({ mark }) => mark === shown) && !ofLateSubagents.includes(shown))
        yield `The turn has ${shown}, which is not its own.`;
    for (const call of calls.filter(({ proof }) => proof === 'file' && showsWholeTurns))
      if (!session.openCalls.includes(call) && stdout.includes(`Line of ${call.mark}\n`) !== wasDone(call))
        yield `The turn's diffs are wrong about ${call.mark}.`;
  },
};

export const WORLD_CHECKS = {
  /** A planted secret is in no row or alert, nor in our files once its dialog has closed. */
  *secrets({ monitor, sessions, ourFolders }) {
    for (const secret of new Set(JSON.stringify(monitor.messages).match(SECRETS)))
      yield `${secret} was in a row or an alert.`;
    const allowed = sessions
      .flatMap((session) => (isExcused(session, 'stored secret') ? session.calls : session.openCalls))
      .map(({ secret }) => secret);
    const { stdout } = spawnSync('grep', ['-rEo', 'hunter[0-9]+hunter', ...ourFolders], { encoding: 'utf8' });
    for (const [file, secret] of stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => line.split(':')))
      if (!allowed.includes(secret)) yield `${secret} is in ${file}.`;
  },

  /** A fresh `status` agrees with the running `watch`. */
  async *agreement({ monitor, sessions, isLinkUp }) {
    if (!monitor.isRunning) return yield 'watch has ended.';
    if (monitor.snapshot.remotes.some(({ connected }) => connected !== isLinkUp))
      return yield 'watch is wrong about the link.';
    for (const { project } of monitor.snapshot.sessions)
      if (!sessions.some(({ name }) => name === project))
        yield `The row in "${project}" belongs to no session.`;

    const { code, stdout, stderr } = await monitor.run('status', '--json');
    if (code !== 0) return yield `status failed: ${stderr}`;
    const status = JSON.parse(stdout);
    // `status` waits only 3 s for a host, and says so when that was not enough.
    const withHost = status.remotes.every(({ connected }) => connected);
    const [fresh, running] = [status, monitor.snapshot].map((snapshot) => comparable(snapshot, withHost));
    // One row too many differs in every field, so only the first difference is told.
    const name = Object.keys({ ...fresh, ...running }).find(
      (key) => !isDeepStrictEqual(fresh[key], running[key]),
    );
    if (name)
      yield `status and watch differ in ${name}: ${JSON.stringify(fresh[name])} and ${JSON.stringify(running[name])}.`;
  },
};

/** A snapshot as one flat object, without the times, which each monitor takes from its own clock for a host. */
function comparable({ sessions, limits, ended }, withHost) {
  const isCompared = ({ host }) => withHost || !host;
  const rows = sessions.filter(isCompared);
  const fields = rows.flatMap((row) =>
    Object.entries(row)
      .filter(([field]) => !['since', 'cacheExpiresAt'].includes(field))
      .map(([field, value]) => [
        `${row.project}'s ${field}${row.background ? ' (in the background)' : ''}`,
        value,
      ]),
  );
  return {
    rows: rows.map(({ project }) => project).sort(),
    ...Object.fromEntries(fields),
    limits: withHost && limits,
    ended: ended.filter(isCompared).map(({ id }) => id),
  };
}

/** At the end of a day, no process of ours is left. */
export function* leftovers({ ourFolders }) {
  const ours = [...ourFolders, '/bin/ccperch ', '^ssh '].join('|');
  const { stdout } = spawnSync('pgrep', ['--list-full', '--full', ours], { encoding: 'utf8' });
  for (const line of stdout.split('\n').filter(Boolean)) yield `This process is left: ${line.slice(0, 200)}`;
}
