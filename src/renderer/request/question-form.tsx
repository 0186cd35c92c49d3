// Answering Claude's questions, one at a time. Nothing is sent before the last has its answer.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Question } from '../../model/request';
import { TextField } from '../text-field';
import { AnswerButton, useHasSettled, type FormProps } from './controls';
import { Parts, Reading } from './reading';

export function QuestionForm(props: FormProps): VNode | null {
  const { request, onAnswer } = props;
  const [choices, setChoices] = useState<string[]>([]);
  const question = request.questions[choices.length];

  function choose(choice: string): void {
    if (choices.length + 1 < request.questions.length) setChoices([...choices, choice]);
    else onAnswer({ type: 'choose', choices: [...choices, choice] });
  }

  return question ? (
    <OneQuestion
      key={choices.length}
      {...props}
      question={question}
      index={choices.length}
      onChoose={choose}
      onBack={() => setChoices(choices.slice(0, -1))}
    />
  ) : null;
}

interface Props extends FormProps {
  question: Question;
  index: number;
  onChoose: (choice: string) => void;
  onBack: () => void;
}

function OneQuestion({ request, isMac, onAnswer, question, index, onChoose, onBack }: Props): VNode {
  const { text, options, allowsSeveral } = question;
  const count = request.questions.length;
  const hints = [count > 1 && `${index + 1} of ${count}`, allowsSeveral && 'pick any'];
  const hasSettled = useHasSettled();
  const [hasSeenEnd, setHasSeenEnd] = useState(false);
  const [ticked, setTicked] = useState<string[]>([]);
  const [typed, setTyped] = useState('');
  const isLive = hasSettled && hasSeenEnd;
  const choice = [
    ...options.map(({ label }) => label).filter((label) => ticked.includes(label)),
    typed.trim(),
  ]
    .filter(Boolean)
    .join(', ');

  function pick(label: string): void {
    if (!allowsSeveral) onChoose(label);
    else setTicked(ticked.includes(label) ? ticked.filter((other) => other !== label) : [...ticked, label]);
  }

  return (
    <>
      <Reading onEndSeen={() => setHasSeenEnd(true)}>
        <Parts parts={request.parts} />
        <div>
          <div class="question">
            {text} <small>{hints.filter(Boolean).join(' · ')}</small>
          </div>
          {options.map(({ label, description }, at) => (
            <AnswerButton
              key={at}
              class="choice"
              label={label}
              description={description}
              commandKey={at < 9 ? `${at + 1}` : undefined}
              isOn={allowsSeveral ? ticked.includes(label) : undefined}
              isMac={isMac}
              isLive={isLive}
              onPress={() => pick(label)}
            />
          ))}
        </div>
      </Reading>
      <TextField
        label="Type an answer"
        text={typed}
        onInput={setTyped}
        onReturn={() => isLive && onChoose(choice)}
      />
      <div class="buttons">
        {index > 0 && <AnswerButton label="Back" class="push apart" isMac={isMac} isLive onPress={onBack} />}
        <AnswerButton
          label="Decline"
          commandKey="N"
          isMac={isMac}
          isLive={hasSettled}
          onPress={() => onAnswer({ type: 'deny', message: typed.trim() || undefined })}
        />
        <AnswerButton
          label={index + 1 < count ? 'Next' : 'Send'}
          commandKey="Y"
          isMac={isMac}
          isLive={isLive && choice !== ''}
          onPress={() => onChoose(choice)}
        />
      </div>
    </>
  );
}
