// The single switch for both answering and replying. The two choices are stored separately, because the command line
// has a flag for each.
import type { VNode } from 'preact';
import type { Choices } from '../../model/setup';
import { Switch } from './setting-rows';

interface Props {
  label: string;
  choices: Choices;
  /** The reason why replying can't be switched on. It is left out when replying can be. */
  whyNoReplies?: string;
  isDisabled?: boolean;
  /** Names the host for VoiceOver. */
  host?: string;
  onChange: (changes: Choices) => void;
}

/** If only one of the two choices is on, the switch is on and says which. A separate button then turns the other on. */
export function ConsentSwitch({ label, choices, whyNoReplies, isDisabled, host, onChange }: Props): VNode {
  const { answers = false, replies = false } = choices;
  const isHalfOn = answers !== replies;
  const state = isHalfOn
    ? `Only ${answers ? 'answering' : 'replying'} is on.`
    : 'What you allow or type here counts as your own.';
  const forHost = host ? ` for ${host}` : '';
  const addOther = answers ? 'Turn On Replying' : 'Turn On Answering';
  return (
    <Switch
      label={label}
      unseenLabel={forHost}
      hint={[state, whyNoReplies].filter(Boolean).join(' ')}
      isOn={answers || replies}
      isDisabled={isDisabled}
      onChange={(isOn) =>
        onChange(isOn && whyNoReplies ? { answers: true } : { answers: isOn, replies: isOn })
      }
    >
      {isHalfOn && !whyNoReplies && !isDisabled && (
        <button
          class="link"
          aria-label={`${addOther}${forHost}`}
          onClick={() => onChange({ [answers ? 'replies' : 'answers']: true })}
        >
          {addOther}
        </button>
      )}
    </Switch>
  );
}
