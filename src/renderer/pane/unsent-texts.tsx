// Text that the user typed for a request or a conversation that has since gone. The text stays until it is discarded.
import type { VNode } from 'preact';
import { IconButton } from '../icons';
import type { Page } from '../state/page';
import { CopyButton } from './copy-button';

export const UnsentTexts = ({ page }: { page: Page }): VNode => (
  <div class="unsent-texts" aria-live="polite">
    {page.unsentTexts.map(({ id, sessionName, reason, text }) => (
      <div key={id} class="unsent">
        <p>
          <bdi>{sessionName}</bdi>: {reason}
          <q dir="auto">{text}</q>
        </p>
        <CopyButton page={page} text={text} />
        <IconButton
          icon="dismiss"
          label="Discard"
          onClick={() => page.change(() => page.outbox.discard(id))}
        />
      </div>
    ))}
  </div>
);
