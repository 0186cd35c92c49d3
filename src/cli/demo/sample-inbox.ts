// Stands in for the mod's end of a session's inbox.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import type { Order, Receipt } from '../../agents/claude/store/inbox';
import { replaceFile, statOf } from '../../system/files';
import { FOLDERS } from '../../agents/claude/store/folders';

export function listenForReplies(home: string, pid: number, onReply: (text: string) => void): void {
  const inbox = path.join(home, path.relative(os.homedir(), FOLDERS.inbox.path));
  if (!statOf(inbox)) return;
  const pipe = path.join(inbox, `${pid}.fifo`);
  execFileSync('mkfifo', [pipe]);
  // Open for writing too, so that it does not end when a sender leaves.
  const fd = fs.openSync(pipe, fs.constants.O_RDWR | fs.constants.O_NONBLOCK);
  readline.createInterface(new net.Socket({ fd, writable: false })).on('line', (line) => {
    if (!line) return;
    const { id, text } = JSON.parse(line) as Order;
    replaceFile(
      path.join(inbox, `${pid}-${id}.receipt`),
      JSON.stringify({ state: 'entered' } satisfies Receipt),
    );
    onReply(text);
  });
}
