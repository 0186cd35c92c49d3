// `watch` on a terminal. It goes to sessions, and never answers them.
import type { Key } from 'node:readline';
import type { Source } from '../../../agents/source';
import type { Session } from '../../../model/session';
import { snapshotOf } from '../../../model/snapshot';
import { goTo } from '../../../monitor/actions';
import { startMonitor } from '../../../monitor/start';
import { errorMessage } from '../../../system/files';
import { nameOf } from '../cells';
import { noticeOnHooks } from '../hooks-notice';
import { clamp, drawFrame, currentSelection, type ViewState } from './frame';
import { FullScreen } from './full-screen';

const TICK_MS = 1000;
const PAGE = 10;
/** How long no key must be pressed before going to a session. A repeating Return would answer its dialog. */
const TYPING_PAUSE_MS = 700;

/** How many rows each key moves the selection. */
const MOVES = new Map(
  Object.entries({
    up: -1,
    k: -1,
    down: 1,
    j: 1,
    pageup: -PAGE,
    pagedown: PAGE,
    home: -Infinity,
    end: Infinity,
  }),
);

export function watchLive(sources?: Source[]): void {
  const state: ViewState = { snapshot: snapshotOf([]), top: 0 };
  let destination: Session | undefined;
  let pendingJump: NodeJS.Timeout | undefined;
  let hooksNotice = noticeOnHooks();
  const screen = new FullScreen({ onKey, onRedrawNeeded: draw });
  const { monitor, stop } = startMonitor(
    {
      onMessage(message) {
        if (message.type !== 'snapshot') return;
        state.snapshot = message;
        hooksNotice &&= noticeOnHooks();
        draw();
      },
    },
    sources,
  );
  process.on('exit', stop);
  // The elapsed times change even when no session does.
  setInterval(draw, TICK_MS);

  function draw(): void {
    const { lines, top } = drawFrame(
      { ...state, notice: state.notice ?? hooksNotice },
      screen.size,
      Date.now(),
    );
    state.top = top;
    screen.draw(lines);
  }

  function onKey({ name = '' }: Key): void {
    if (name === 'q') process.exit();
    const { sessions, index } = currentSelection(state);
    const [move, session] = [MOVES.get(name), sessions[index]];
    if (move) state.selectedKey = sessions[clamp(index + move, 0, sessions.length - 1)]?.key;
    if (move || name === 'escape') destination = undefined;
    if (name === 'return' || name === 'enter') destination ??= session;
    state.notice = destination && `Going to ${nameOf(destination)}…`;
    // Every key delays the jump, so that no key meant for this screen reaches the session's terminal.
    clearTimeout(pendingJump);
    if (destination)
      pendingJump = setTimeout((key: string) => void jump(key), TYPING_PAUSE_MS, destination.key);
    draw();
  }

  async function jump(key: string): Promise<void> {
    destination = undefined;
    state.notice = await goTo(monitor, key).then(({ problem }) => problem, errorMessage);
    draw();
  }
}
