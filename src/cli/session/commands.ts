import type { Command } from '../command';
import { goToSession } from './focus';

export const SESSION_COMMANDS: Command[] = [
  {
    name: 'focus',
    usage: [['focus [ID]', 'Go to that session']],
    mostArguments: 1,
    run: (_, [id]) => goToSession(id),
  },
];
