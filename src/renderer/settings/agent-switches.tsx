// An agent's switches, for the settings and the welcome card.
import type { VNode } from 'preact';
import { isOptional, type AgentStatus, type Choices } from '../../model/setup';
import { send } from '../bridge';
import { ConsentSwitch } from './consent-switch';
import { Switch } from './setting-rows';

interface Props {
  agent: AgentStatus;
  choices: Choices;
  /** The switches that are on in these choices are not shown. */
  without?: Choices;
}

/**
 * An optional agent has a switch that installs its hooks, so its switches are always enabled. The
 * switches of any other agent are disabled until its hooks are installed.
 */
export function AgentSwitches({ agent, choices, without = {} }: Props): VNode {
  const isDisabled = !isOptional(agent) && agent.health.state === 'missing';
  const replies = agent.switches.find(({ name }) => name === 'replies');
  return (
    <>
      {replies && !(without.answers && without.replies) && (
        <ConsentSwitch
          label="Answer and reply from the list"
          choices={choices}
          whyNoReplies={replies.needs && !choices[replies.needs.name] ? replies.needs.hint : undefined}
          isDisabled={isDisabled}
          onChange={(changes) => send('setChoices', changes)}
        />
      )}
      {agent.switches.map(
        ({ name, label, hint }) =>
          label &&
          !without[name] && (
            <Switch
              key={name}
              label={label}
              hint={hint}
              isOn={choices[name] === true}
              isDisabled={isDisabled}
              onChange={(isOn) => send('setChoices', { [name]: isOn })}
            />
          ),
      )}
    </>
  );
}
