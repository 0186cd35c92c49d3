// `watch` into a pipe or a file.
import fs from 'node:fs';
import type { Writable } from 'node:stream';
import type { Source } from '../../agents/source';
import type { Message, Snapshot } from '../../model/snapshot';
import { startMonitor } from '../../monitor/start';

type Print = (message: Message) => void;

const PIPE_CHECK_MS = 1000;

/** While the reader has stalled, only the latest snapshot waits, with every other message after it. */
export function pacedBy(output: Writable, print: Print): Print {
  let waitingSnapshot: Snapshot | undefined;
  const waitingAlerts: Message[] = [];

  function flush(): void {
    while (!output.writableNeedDrain) {
      const message = waitingSnapshot ?? waitingAlerts.shift();
      if (!message) return;
      waitingSnapshot = undefined;
      print(message);
    }
  }

  output.on('drain', flush);
  return (message) => {
    if (message.type === 'snapshot') waitingSnapshot = message;
    else waitingAlerts.push(message);
    flush();
  };
}

export function streamTo(print: Print, sources?: Source[]): void {
  const send = pacedBy(process.stdout, print);
  const isPipe = fs.fstatSync(process.stdout.fd).isFIFO();
  let pipeCheck: NodeJS.Timeout | undefined;
  const { monitor } = startMonitor(
    {
      onMessage(message) {
        send(message);
        // Only a write reveals that a reader such as `head` has left, and the next change may be hours away.
        clearTimeout(pipeCheck);
        if (isPipe) pipeCheck = setTimeout(() => send(monitor.snapshot), PIPE_CHECK_MS);
      },
    },
    sources,
  );
}
