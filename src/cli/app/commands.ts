import type { Command } from '../command';
import { demo } from './demo';
import { launch } from './launch';

export const APP_COMMANDS: Command[] = [
  {
    name: '',
    usage: [['[--demo]', 'Start the app, or try it on sample sessions']],
    options: { demo: { type: 'boolean' } },
    run: (flags) => (flags.demo ? demo() : launch()),
  },
];
