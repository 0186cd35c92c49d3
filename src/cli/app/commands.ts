import type { Command } from '../command';
import { say } from '../output';
import { demo } from '../demo/demo';
import { launch } from './launch';
import { quitApp } from './quit';

export const APP_COMMANDS: Command[] = [
  {
    name: '',
    usage: [['[--demo]', 'Start the app, or try it on sample sessions']],
    options: { demo: { type: 'boolean' } },
    run: (flags) => (flags.demo ? demo() : launch()),
  },
  {
    name: 'quit',
    usage: [['quit', 'Quit the app']],
    run: async () => say((await quitApp()) ? 'ccperch has quit.' : 'ccperch is not running.'),
  },
];
