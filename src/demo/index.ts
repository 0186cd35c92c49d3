import { AGENTS } from '../agents/list';
import type { Source } from '../agents/source';
import { FIRST_REQUEST } from './first-request';
import { MadeUpSource } from './made-up-source';
import { DEMO_STORY } from './story';

/** The app shows the demo's sessions, and no others, when it is started with this flag. */
export const DEMO_FLAG = '--demo';

const AGENT_ID = AGENTS[0]?.id ?? '';

export const createDemoSources = (): Source[] => [new MadeUpSource(DEMO_STORY, AGENT_ID)];

/** A source with one row, whose key is `id`: the sample request of the first launch. */
export const createSampleSource = (id: string): Source =>
  new MadeUpSource({ sessions: [{ ...FIRST_REQUEST, id }] }, AGENT_ID);
