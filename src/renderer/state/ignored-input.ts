// The line above the pane's field that says why a key or a click did nothing.
import type { PaneState } from './pane-state';

/** Undefined when nothing was ignored, or when the reason no longer holds. */
export function explainIgnoredInput(pane: PaneState): string | undefined {
  const { ignoredInput, field, content, controls } = pane;
  if (!ignoredInput) return undefined;
  if (ignoredInput === 'space') return 'To scroll a request, use the arrow keys or End.';
  const subject = ignoredInput === 'typing' ? 'Your typing' : 'That';
  if (field === 'locked') return `${subject} was ignored, because this is already being sent.`;
  if (field === 'none' && content)
    return `${subject} was ignored, because nothing can be sent from here now.`;
  switch (ignoredInput) {
    case 'typing':
      return 'Your typing was ignored, in case it was meant for something else. Pause, then press Return.';
    case 'too-soon':
      return 'That was ignored, because this had only just appeared.';
    case 'no-such-button':
      return 'No button here has that key.';
    case 'empty-return':
      return 'Return only sends what you have typed. It never approves.';
    case 'first-return':
      return `Press Return again to choose ${controls?.onReturn.label} with this text.`;
    case 'button':
      return whyUnavailable(pane);
  }
}

function whyUnavailable({ controls, guard, requestId }: PaneState): string | undefined {
  if (!controls) return requestId ? undefined : 'There is no request to answer here.';
  if (!guard.hasBeenRead) return 'Scroll to the end of the request first.';
  const lacksAnswer = controls.question && !controls.onReturn.isEnabled;
  return controls.hint ?? (lacksAnswer ? 'Pick an option or type an answer first.' : undefined);
}
