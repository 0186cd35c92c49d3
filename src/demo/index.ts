import { AGENTS } from '../agents/list';
import type { Source } from '../agents/source';
import { MadeUpSource } from './made-up-source';
import { DEMO_STORY } from './story';

/** The app shows the demo's sessions, and no others, when it is started with this flag. */
export const DEMO_FLAG = '--demo';

export const createDemoSources = (): Source[] => [new MadeUpSource(DEMO_STORY, AGENTS[0]?.id ?? '')];
