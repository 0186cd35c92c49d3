// What can be done about a request.
import type { VNode } from 'preact';
import type { FullRequest } from '../../model/request';
import { AnswerButton } from './answer-button';
import { MessageField } from './message-field';
import { Offer } from './offer';
import type { PaneProps } from './pane';

export function RequestBar({ page, pane, request }: PaneProps & { request: FullRequest }): VNode {
  const { controls, typed, session } = pane;
  if (!controls)
    return (
      <div class="bar">
        {request.answering === 'off' ? (
          <Offer consent="answers" host={session.host} view={page.view} />
        ) : (
          <p>{request.whyTerminal ?? 'Answer in the terminal.'}</p>
        )}
      </div>
    );
  return (
    <div class="bar">
      <MessageField
        label={controls.placeholder}
        text={typed}
        onInput={(text) => page.change(() => pane.type(text))}
      />
      <div class="buttons">
        {controls.buttons.map((button) => (
          <AnswerButton key={button.label} look="push" button={button} page={page} />
        ))}
      </div>
      <p class="field-hint" role="status">
        {controls.hint}
      </p>
    </div>
  );
}
