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
import { clamp, frameOf, selectionIn, type Scene } from './frame';
import { FullScreen } from './full-screen';

const TICK_MS = 1000;
const PAGE = 10;
/** After a jump the keyboard is at a dialog, where Return answers. This is longer than a key takes to repeat. */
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
  const scene: Scene = { snapshot: snapshotOf([]), top: 0 };
  let destination: Session | undefined;
  let pendingJump: NodeJS.Timeout | undefined;
  let hooksNotice = noticeOnHooks();
  const screen = new FullScreen({ onKey, onDamage: draw });
  const { monitor, stop } = startMonitor(
    {
      onMessage(message) {
        if (message.type !== 'snapshot') return;
        scene.snapshot = message;
        hooksNotice &&= noticeOnHooks();
        draw();
      },
    },
    sources,
  );
  process.on('exit', stop);
  // Ages change with no news.
  setInterval(draw, TICK_MS);

  function draw(): void {
    const { lines, top } = frameOf(
      { ...scene, notice: scene.notice ?? hooksNotice },
      screen.size,
      Date.now(),
    );
    scene.top = top;
    screen.draw(lines);
  }

  function onKey({ name = '' }: Key): void {
    if (name === 'q') process.exit();
    const { sessions, index } = selectionIn(scene);
    const [move, session] = [MOVES.get(name), sessions[index]];
    if (move) scene.selectedKey = sessions[clamp(index + move, 0, sessions.length - 1)]?.key;
    if (move || name === 'escape') destination = undefined;
    if (name === 'return' || name === 'enter') destination ??= session;
    scene.notice = destination && `Going to ${nameOf(destination)}…`;
    // Every key puts it off, so that none which was meant for this screen reaches that one.
    clearTimeout(pendingJump);
    if (destination)
      pendingJump = setTimeout((key: string) => void jump(key), TYPING_PAUSE_MS, destination.key);
    draw();
  }

  async function jump(key: string): Promise<void> {
    destination = undefined;
    scene.notice = await goTo(monitor, key).then(({ problem }) => problem, errorMessage);
    draw();
  }
}
