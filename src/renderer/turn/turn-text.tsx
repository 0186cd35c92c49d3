// A session's latest turn in the pane: the user's input, what was said and run, what runs now, and what changed.
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { stateOf } from '../../model/session';
import { plural } from '../../model/text';
import type { Turn } from '../../model/turn';
import { findAnswer } from '../../model/turn-answer';
import { commandsIn, SHELL_CHANGES_NOTE, summarizeTurn } from '../../model/turn-wording';
import { labelInWords } from '../../model/wording';
import { textDirection } from '../direction';
import type { Page, PaneProps } from '../state/page';
import { Changes } from './changes';
import { Expander } from './expander';
import { Steps } from './steps';

/** If the answer begins lower than this many pixels, the pane opens at the answer instead of at the top. */
const LOWEST_ANSWER_TOP = 320;
/** How many pixels of what led to the answer then stay in sight. */
const SPACE_ABOVE_ANSWER = 150;
/** This many pixels keep a closing question clear of "More below". */
const SPACE_BELOW_QUESTION = 40;

export function TurnText({ page, pane }: PaneProps): VNode {
  const { turn } = pane;
  const summary = useMemo(() => turn && summarizeTurn(turn), [turn]);
  // Once the turn has been seen to run, the summary keeps its place even if it is empty, so that no text moves.
  const wasWorking = useRef(false);
  wasWorking.current ||= isWorking({ page, pane });
  return (
    <div class="turn" key={turn?.id}>
      {turn && <Prompt turn={turn} />}
      {(summary || wasWorking.current) && <p class="turn-summary">{summary}</p>}
      {turn && <StepsFromAnswer turn={turn} page={page} />}
      <Ending page={page} pane={pane} />
      {turn && <WhatChanged turn={turn} onPickLine={(place) => page.addToReply(place)} />}
    </div>
  );
}

/** One line above a request, which opens to show what led to it. Its height is the same before the turn is read. */
export function TurnAboveRequest({ page, pane, preface }: PaneProps & { preface: string | null }): VNode {
  const turn = pane.turnSoFar;
  // The request shows the agent's last words itself.
  const steps = useMemo(() => {
    const lastMessage = turn?.steps.findLast(({ type }) => type === 'agent');
    const isRepeated = lastMessage?.type === 'agent' && lastMessage.text.trim() === preface?.trim();
    return turn?.steps.filter((step) => !isRepeated || step !== lastMessage) ?? [];
  }, [turn, preface]);
  const drawContent = (): VNode =>
    turn ? (
      <div class="turn" key={turn.id}>
        <Prompt turn={turn} />
        <Steps steps={steps} page={page} />
        <WhatChanged turn={turn} />
      </div>
    ) : (
      <p class="aside">The turn has not been read yet.</p>
    );
  return (
    <Expander
      class="turn-so-far"
      label="This turn so far"
      status={turn && summarizeTurn(turn)}
      drawContent={drawContent}
    />
  );
}

const isWorking = ({ pane }: PaneProps): boolean => !pane.hasEnded && stateOf(pane.session) === 'thinking';

const Prompt = ({ turn: { prompt, leftOut } }: { turn: Turn }): VNode => (
  <>
    {prompt && (
      <p class="prompt">
        <b>You:</b> <bdi dir={textDirection(prompt)}>{prompt}</bdi>
      </p>
    )}
    {leftOut.length > 0 && <p class="aside">{leftOut.join(' ')}</p>}
  </>
);

/**
 * Scrolls to the answer once, when the turn is first drawn, and on to its end if it asks a question. After that only
 * the user scrolls.
 */
function StepsFromAnswer({ turn, page }: { turn: Turn; page: Page }): VNode {
  const box = useRef<HTMLDivElement>(null);
  const { id: answerId, isQuestion } = useMemo(() => findAnswer(turn.steps), []) ?? {};
  useLayoutEffect(() => {
    const answer = box.current?.querySelector<HTMLElement>('[data-is-answer=true]');
    const text = box.current?.closest('.text');
    if (!text) return;
    const { offsetTop: top = 0, offsetHeight: height = 0 } = answer ?? {};
    const toStart = top > LOWEST_ANSWER_TOP ? top - SPACE_ABOVE_ANSWER : 0;
    const toEnd = top + height + SPACE_BELOW_QUESTION - text.clientHeight;
    text.scrollTo(0, isQuestion ? Math.max(toStart, toEnd) : toStart);
  }, []);
  const steps = useMemo(
    () => <Steps steps={turn.steps} page={page} answerId={answerId} linesBelow={turn.files.length} />,
    [turn],
  );
  return <div ref={box}>{steps}</div>;
}

/** The error that ended the turn, or what the session is doing now. */
function Ending({ page, pane }: PaneProps): VNode {
  const { session, turn, hasEnded } = pane;
  const { status, label, detail, agents } = session;
  const hasFailed = status === 'error' || !!turn?.error;
  const isAtWork = isWorking({ page, pane });
  const hasSaidNothing = !turn?.steps.some(({ type }) => type === 'agent');
  const names = agents.flatMap(({ name, type }) => name ?? type ?? []).join(', ');
  return (
    <>
      {hasSaidNothing && !hasFailed && !isAtWork && (
        <p class="aside" dir={textDirection(detail ?? '')}>
          {(!turn?.prompt && detail) || 'There is no reply to show.'}
        </p>
      )}
      {hasFailed && (
        <div class="failure">
          {status === 'error' && <h2>{label}</h2>}
          {turn?.error ?? detail}
        </div>
      )}
      {isAtWork && (
        <p class="activity">
          <b>{labelInWords(label)}</b> <bdi>{detail}</bdi>
        </p>
      )}
      {!hasEnded && agents.length > 0 && (
        <p class="activity">
          <b>{plural(agents.length, 'subagent')}</b> <bdi>{names}</bdi>
        </p>
      )}
    </>
  );
}

function WhatChanged({ turn, onPickLine }: { turn: Turn; onPickLine?: (place: string) => void }): VNode {
  const changes = useMemo(() => <Changes files={turn.files} onPickLine={onPickLine} />, [turn]);
  return (
    <>
      {turn.files.length > 0 && changes}
      {commandsIn(turn.steps).length > 0 && <p class="aside">{SHELL_CHANGES_NOTE}</p>}
    </>
  );
}
