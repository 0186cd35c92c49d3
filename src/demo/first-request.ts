// The sample request that a new user can try from the welcome card.
import type { Sample } from './sample';

const COMMAND = 'echo "Hello from ccperch"';
const ONE_DAY_IN_SECONDS = 24 * 60 * 60;

export const FIRST_REQUEST: Omit<Sample, 'id'> = {
  project: 'sample',
  title: 'Sample request',
  prompt: 'Show me what a request looks like',
  fields: { branch: null, costUsd: null, context: null },
  activity: {
    type: 'waiting',
    summary: COMMAND,
    request: {
      preface: 'This is only a sample. No session is behind it, and nothing runs whichever you choose.',
      parts: [{ type: 'code', text: COMMAND }],
    },
  },
  steps: [
    {
      // Allow cuts this wait short. Until then, the request stays for as long as the user looks at it.
      afterSeconds: ONE_DAY_IN_SECONDS,
      activity: {
        type: 'done',
        reply:
          'A real session would now run the command, and its result would show here. To answer your own sessions like this, switch on “Answer and reply from the list”.\n\nPress Esc to leave the sample.',
      },
    },
  ],
};
