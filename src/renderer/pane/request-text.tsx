// All that a request says.
import type { VNode } from 'preact';
import type { FullRequest, Question, RequestPart } from '../../model/request';
import { textDirection } from '../direction';
import { Icon } from '../icons';
import type { Page, PaneProps } from '../state/page';
import { AnswerButton } from './answer-button';
import { Diff } from './diff';
import { Markdown } from './markdown';

export function RequestText({ page, pane, request }: PaneProps & { request: FullRequest }): VNode {
  const { asker, preface, heading, parts, questions, reasons, warnings, always } = request;
  const { controls, form } = pane;
  return (
    <>
      {preface && <Markdown text={preface} page={page} />}
      {/* A line above the request keeps the agent's own text from being mistaken for a part of it. */}
      <div class="request" data-has-preface={!!preface}>
        {asker && (
          <p class="asker">
            Asked by the subagent <bdi>{asker}</bdi>
          </p>
        )}
        <h2>{heading}</h2>
        {parts.map((part, index) => (
          <Part key={index} part={part} page={page} />
        ))}
        {controls?.question ? (
          <div data-allows-several={controls.question.allowsSeveral}>
            <QuestionLine question={controls.question} number={form.step + 1} of={questions.length} />
            {controls.options.map((button, index) => (
              <AnswerButton key={index} variant="choice" button={button} page={page} />
            ))}
          </div>
        ) : (
          questions.map((question, index) => <QuestionToRead key={index} question={question} />)
        )}
        {reasons.map((reason, index) => (
          <p key={index} class="aside">
            {reason}
          </p>
        ))}
        {warnings.map((warning, index) => (
          <p key={index} class="warning">
            <Icon name="warning" />
            <span class="unseen">Warning: </span>
            <span>{warning}</span>
          </p>
        ))}
        {always && controls && (
          <p class="always">
            Choosing Always saves{' '}
            {always.rules.map((rule, index) => (
              <>
                {index > 0 && ', '}
                <code>{rule}</code>
              </>
            ))}{' '}
            in {always.keptIn}
          </p>
        )}
      </div>
    </>
  );
}

function Part({ part, page }: { part: RequestPart; page: Page }): VNode {
  if (part.type === 'diff') return <Diff lines={part.lines} />;
  if (part.type === 'markdown') return <Markdown text={part.text} page={page} />;
  if (part.type === 'code') return <div class="code">{part.text}</div>;
  return (
    <div class="note" dir={textDirection(part.text)}>
      {part.text}
    </div>
  );
}

function QuestionLine({ question, number, of }: { question: Question; number: number; of: number }): VNode {
  const hints = [of > 1 && `${number} of ${of}`, question.allowsSeveral && 'pick any'];
  return (
    <div class="question" dir={textDirection(question.text)}>
      {question.text} <small>{hints.filter(Boolean).join(' · ')}</small>
    </div>
  );
}

const QuestionToRead = ({ question }: { question: Question }): VNode => (
  <div>
    <div class="question" dir={textDirection(question.text)}>
      {question.text}
    </div>
    {question.options.map(({ label, description }, index) => (
      <div key={index} class="choice">
        <span dir={textDirection(label)}>
          {label} <small dir={textDirection(description)}>{description}</small>
        </span>
      </div>
    ))}
  </div>
);
