// The entry point of the mod, which is ccperch's plugin inside Claude Code. The mod only observes events, and does its
// work in the background. Listening for an event that a release lacks would stop the whole mod, so it names only the
// events of Claude Code 2.1.311.
import { deleteRequestsAsTheyClose, noteReason } from './dialogs';
import type { Engine, On } from './engine';
import { withFocus, withUsage, reportWritten, updateReport, type Figures } from './report';
import { listen, noteRewindTime, stopListening } from './replies';

/**
 * The installer puts this constant at the top of the installed mod. Switching replies on or off therefore changes the
 * mod's file, which makes Claude Code reload the mod.
 */
declare const CCPERCH_REPLIES: boolean;

let isInTurn = false;
let isInteractive = false;

const inBackground = (work: Promise<void>): void => void work.catch(() => undefined);

export function register(on: On): void {
  on('session.start', ($, event, next) => {
    isInteractive = event.isInteractive === true;
    noteTurn($, undefined);
    noteContextWindow($);
    listenIfWanted($);
    return next(event);
  });
  on('turn.start', ($, event, next) => {
    if (!event.agentId) {
      isInTurn = true;
      noteTurn($, 'begun');
      noteRewind($, undefined);
      // After /clear this is the new session's first event.
      noteContextWindow($);
    }
    inBackground(deleteRequestsAsTheyClose($, () => isInTurn));
    return next(event);
  });
  on('turn.complete', ($, event, next) => {
    if (!event.agentId) {
      isInTurn = false;
      noteTurn($, event.reason === 'aborted' ? 'stopped' : undefined);
      listenIfWanted($);
    }
    return next(event);
  });
  on('session.measure', ($, event, next) => {
    const now = Date.now();
    updateReport($, (figures) => withUsage(figures, event, now));
    return next(event);
  });
  on('state.set', { plugin: 'engine', key: 'focus' }, ($, event, next) => {
    const now = Date.now();
    updateReport($, (figures) => withFocus(figures, event.value, now));
    return next(event);
  });
  on('ui.render', { component: 'Ask' }, ($, event, next) => {
    inBackground(noteReason($, event.props));
    inBackground(deleteRequestsAsTheyClose($, () => isInTurn));
    return next(event);
  });
  // Naming `session.load` would stop the mod in a release that lacks it. The filter keeps the mod out of the way
  // of `session.append`, which comes for every line of a turn.
  on('session.*', { id: /./ }, ($, event, next) => {
    if (event.messages) inBackground(noteLoad($, event.id, event.messages));
    return next(event);
  });
  // Wait for the report to be written, or a scripted run would exit before the last write.
  on('session.end', async ($, event, next) => {
    noteRewindTime(undefined);
    if (event.reason !== 'clear' && event.reason !== 'resume') {
      isInTurn = false;
      stopListening();
    }
    await reportWritten();
    return next(event);
  });
}

/** A session that loads itself again, with fewer messages, has been rewound. */
async function noteLoad($: Engine, id: string, kept: { handle?: string }[]): Promise<void> {
  const at = Date.now();
  if (id === (await $.session.id())) noteRewind($, { at, lastKept: kept.at(-1)?.handle ?? null });
}

function noteRewind($: Engine, rewind: Figures['rewind']): void {
  noteRewindTime(rewind?.at);
  updateReport($, (figures) => ({ ...figures, rewind }));
}

function noteTurn($: Engine, lastTurn: Figures['lastTurn']): void {
  if (CCPERCH_REPLIES) updateReport($, (figures) => ({ ...figures, lastTurn }));
}

function noteContextWindow($: Engine): void {
  updateReport($, async (figures) => ({
    ...figures,
    contextWindow: (await $.session.usage()).context?.window,
  }));
}

function listenIfWanted($: Engine): void {
  if (CCPERCH_REPLIES && isInteractive) inBackground(listen($, () => !isInTurn));
}
