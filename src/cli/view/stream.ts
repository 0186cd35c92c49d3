// `watch` into a pipe or a file.
import fs from 'node:fs';
import type { Message, Snapshot } from '../../model/snapshot';
import { startMonitor } from '../../monitor/start';

const { stdout } = process;

const PIPE_CHECK_MS = 1000;

/** While the reader has stalled, only the latest snapshot waits, with every other message after it. */
export function streamTo(print: (message: Message) => void): void {
  let waitingSnapshot: Snapshot | undefined;
  const waitingNews: Message[] = [];

  function flush(): void {
    while (!stdout.writableNeedDrain) {
      const message = waitingSnapshot ?? waitingNews.shift();
      if (!message) return;
      waitingSnapshot = undefined;
      print(message);
    }
  }

  function send(message: Message): void {
    if (message.type === 'snapshot') waitingSnapshot = message;
    else waitingNews.push(message);
    flush();
  }

  const isPipe = fs.fstatSync(stdout.fd).isFIFO();
  let pipeCheck: NodeJS.Timeout | undefined;
  stdout.on('drain', flush);
  const { monitor } = startMonitor({
    onMessage(message) {
      send(message);
      // Only a write reveals that a reader such as `head` has left, and the next change may be hours away.
      clearTimeout(pipeCheck);
      if (isPipe) pipeCheck = setTimeout(() => send(monitor.snapshot), PIPE_CHECK_MS);
    },
  });
}
