// `watch` on a terminal. It goes to sessions, and never answers them.
import type { Key } from 'node:readline';
import { snapshotOf } from '../../../model/snapshot';
import { goTo } from '../../../monitor/actions';
import { startMonitor } from '../../../monitor/start';
import { errorMessage } from '../../../system/files';
import { noticeOnHooks } from '../hooks-notice';
import { clamp, frameOf, selectionIn, type Scene } from './frame';
import { FullScreen } from './full-screen';

const TICK_MS = 1000;
const PAGE = 10;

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

export function watchLive(): void {
  const scene: Scene = { snapshot: snapshotOf([]), top: 0 };
  let hooksNotice = noticeOnHooks();
  const screen = new FullScreen({ onKey, onDamage: draw });
  const { monitor, stop } = startMonitor({
    onMessage(message) {
      if (message.type !== 'snapshot') return;
      scene.snapshot = message;
      hooksNotice &&= noticeOnHooks();
      draw();
    },
  });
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
    if (session && (name === 'return' || name === 'enter')) void jump(session.key);
    scene.notice = undefined;
    draw();
  }

  async function jump(key: string): Promise<void> {
    scene.notice = await goTo(monitor, key).then(({ problem }) => problem, errorMessage);
    draw();
  }
}
