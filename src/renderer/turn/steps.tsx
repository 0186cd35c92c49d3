// What was said and run in a turn, in order. Calls that simply worked fold into one line.
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { summaryOf } from '../../model/reply-summary';
import type { Call, Step } from '../../model/turn';
import { describeOutcome, isRoutine, MISSING_OUTPUT_NOTES, summarizeCalls } from '../../model/turn-wording';
import { textDirection } from '../direction';
import { Icon } from '../icons';
import { Markdown } from '../pane/markdown';
import type { Page } from '../state/page';
import { Expander } from './expander';

/** A long turn is drawn outwards from its answer, first a screenful of blocks in each direction, and then a few at a time. */
const FIRST_BLOCKS = 30;
/** Fewer blocks fill the screen above the answer when changed files follow it. */
const FEWEST_FIRST_BLOCKS = 10;
const BLOCKS_AT_ONCE = 16;
const NEXT_BLOCKS_AFTER_MS = 30;
/** A longer run of routine calls takes several lines, so that opening one line is quick. */
const MOST_CALLS_FOLDED = 200;
/** A command of up to this many characters fits on its line, and so is not repeated when it is opened. */
const LONGEST_ON_ONE_LINE = 44;

/** One step, or a run of routine calls. */
type Block = { id: string; step: Step } | { id: string; calls: Call[] };

function foldRoutineCalls(steps: readonly Step[]): Block[] {
  const blocks: Block[] = [];
  for (const step of steps) {
    const last = blocks.at(-1);
    if (step.type !== 'call' || !isRoutine(step)) blocks.push({ id: step.id, step });
    else if (last && 'calls' in last && last.calls.length < MOST_CALLS_FOLDED) last.calls.push(step);
    else blocks.push({ id: step.id, calls: [step] });
  }
  return blocks;
}

interface Props {
  steps: readonly Step[];
  page: Page;
  /** The step that is drawn first. Without it, drawing begins at the top. */
  answerId?: string;
  /** About how many lines the pane draws below the steps. */
  linesBelow?: number;
}

export function Steps({ steps, page, answerId, linesBelow = 0 }: Props): VNode {
  const blocks = useMemo(() => foldRoutineCalls(steps), [steps]);
  const [middle] = useState(() =>
    Math.max(
      0,
      blocks.findIndex(({ id }) => id === answerId),
    ),
  );
  const [extraCount, setExtraCount] = useState(0);
  const [firstAbove] = useState(Math.max(FEWEST_FIRST_BLOCKS, FIRST_BLOCKS - linesBelow));
  const [start, end] = [Math.max(0, middle - firstAbove - extraCount), middle + FIRST_BLOCKS + extraCount];
  const isWhole = start === 0 && end >= blocks.length;
  const box = useRef<HTMLDivElement>(null);
  const anchor = useRef<{ element: Element; top: number }>(undefined);
  useEffect(() => {
    if (isWhole) return undefined;
    const timer = setTimeout(() => {
      const element = box.current?.firstElementChild ?? undefined;
      anchor.current = element && { element, top: element.getBoundingClientRect().top };
      setExtraCount(extraCount + BLOCKS_AT_ONCE);
    }, NEXT_BLOCKS_AFTER_MS);
    return () => clearTimeout(timer);
  }, [extraCount, isWhole]);
  // Earlier blocks must not push down what is on screen. The browser sees to that only once it has been scrolled.
  useLayoutEffect(() => {
    const { element, top = 0 } = anchor.current ?? {};
    element?.closest('.text')?.scrollBy(0, element.getBoundingClientRect().top - top);
  }, [extraCount]);
  return (
    <div ref={box} class="steps" aria-busy={!isWhole}>
      {blocks.slice(start, end).map((block) => (
        <RememberedBlock key={block.id} block={block} page={page} isAnswer={block.id === answerId} />
      ))}
    </div>
  );
}

/** Each reading of a turn brings new objects, so a block is compared by its content. */
function RememberedBlock({ block, page, isAnswer }: { block: Block; page: Page; isAnswer: boolean }): VNode {
  const content = useMemo(() => JSON.stringify(block), [block]);
  return useMemo(
    () =>
      'calls' in block ? (
        <RoutineCalls calls={block.calls} />
      ) : (
        <OneStep step={block.step} page={page} isAnswer={isAnswer} />
      ),
    [content, isAnswer],
  );
}

function OneStep({ step, page, isAnswer }: { step: Step; page: Page; isAnswer: boolean }): VNode {
  if (step.type === 'call') return <CallLine call={step} />;
  if (step.type === 'agent')
    return (
      <div data-is-answer={isAnswer}>
        {/* The pane opens at the end of an answer that asks a question, so that is drawn at once. */}
        <Markdown text={step.text} page={page} isGradual={!isAnswer || !summaryOf(step.text)?.isQuestion} />
      </div>
    );
  return (
    <p class="aside">
      {step.type === 'user' && <b>You: </b>}
      <bdi dir={textDirection(step.text)}>{step.text}</bdi>
    </p>
  );
}

const RoutineCalls = ({ calls }: { calls: Call[] }): VNode => (
  <Expander
    label={summarizeCalls(calls)}
    drawContent={() => calls.map((call) => <CallLine key={call.id} call={call} />)}
  />
);

function CallLine({ call }: { call: Call }): VNode {
  const { kind, subject, subagent, outcome, output, missingOutput } = call;
  const isCommand = kind === 'command';
  const hasFailed = outcome === 'failed';
  const label = (
    <>
      {hasFailed && <Icon name="error" />}
      {subagent && <bdi>{subagent}: </bdi>}
      {isCommand ? <code>{subject.replaceAll('\n', '⏎')}</code> : <bdi>{subject}</bdi>}
    </>
  );
  if (!isCommand && isRoutine(call)) return <p class="routine-call">{label}</p>;
  if (kind === 'plan' && !output)
    return (
      <p class="aside">
        {label} · {describeOutcome(call)}
      </p>
    );

  const isWholeOnLine =
    !subject.includes('\n') && subject.length + (subagent?.length ?? 0) <= LONGEST_ON_ONE_LINE;
  const drawContent = (): VNode => (
    <>
      {!isWholeOnLine && <div class="code">{subject}</div>}
      {missingOutput && <p class="aside">{MISSING_OUTPUT_NOTES[missingOutput]}</p>}
      {output && <div class="code output">{output}</div>}
      {!output && !missingOutput && <p class="aside">No output is recorded.</p>}
    </>
  );
  return (
    <Expander
      class={`call ${hasFailed ? 'has-failed' : ''}`}
      label={label}
      status={describeOutcome(call)}
      opensByItself={hasFailed && isCommand}
      drawContent={drawContent}
    />
  );
}
