// What a person would say of Claude Code's screen. It is the recordings' truth, so it uses no hook and no registry.
import { DIALOG } from '../../__tests__/e2e/rig/claude';

const ANY_DIALOG = new RegExp(`${DIALOG.source}|Submit answers|Session paused|Run a dynamic workflow`);
const FOOTER = /mode on|for shortcuts|esc to interrupt|again to exit/;
/** The line that spins during a turn, and then sums it up. */
const TURN_LINE = /^[·✢*✶✻✽] /;
const REPLY = /^[●∷] /;
const AGENTS_VIEW = /describe a task for a new session/;
const DIALOG_TOP = /^─{20}/;
const FIRST_CHOICE = /^(❯ )?1\. /;

/** Undefined when the screen doesn't tell. */
export function stateOn(screen) {
  const lines = screen.split('\n').map((line) => line.trim());
  const last = (pattern) => lines.findLast((line) => pattern.test(line)) ?? '';
  if (ANY_DIALOG.test(screen)) return 'waiting';
  if (AGENTS_VIEW.test(screen)) return /That session was stopped/.test(screen) ? 'gone' : undefined;
  if (!last(FOOTER)) return /Claude Code is suspended/.test(screen) ? 'idle' : undefined;
  if (/esc to interrupt/.test(last(FOOTER)) || /…|Waiting for \d+ (background|dynamic)/.test(last(TURN_LINE)))
    return 'working';
  if (/API Error/.test(last(REPLY))) return 'error';
  // Typing hides the hints, and a reply that is still arriving hides the spinner.
  return /^❯\s+\S/.test(last(/^❯/)) && !/for shortcuts/.test(last(FOOTER)) ? undefined : 'idle';
}

/** The open dialog's text, from its top down to its choices, which change as the cursor moves. */
export function requestOn(screen) {
  const lines = screen.split('\n').map((line) => line.trim());
  const inside = lines.findLastIndex((line) => ANY_DIALOG.test(line));
  const dialog = lines.slice(lines.slice(0, inside).findLastIndex((line) => DIALOG_TOP.test(line)) + 1);
  const choices = dialog.findLastIndex((line) => FIRST_CHOICE.test(line));
  return dialog
    .slice(0, choices < 0 ? undefined : choices)
    .map((line) =>
      line
        .replace(/[╌─│]+/g, '')
        .replace(/\s+/g, ' ')
        .trim(),
    )
    .filter(Boolean)
    .join('\n');
}
