// What the dropdown says besides its rows.
import type { VNode } from 'preact';
import type { Notice } from '../model/view';
import { send } from './bridge';
import { Icon, IconButton } from './icons';
import { adviceInEmptyList, standingAdvice, type Advice } from './state/advice';
import type { Receipt } from './state/outbox';
import type { Page } from './state/page';

export const NoSessions = ({ page }: { page: Page }): VNode => (
  <AdviceBlock variant="empty" advice={adviceInEmptyList(page.view)} page={page} />
);

export function AdviceNotices({ page }: { page: Page }): VNode {
  const { view } = page;
  // The welcome card has the offers and the banners' problem already. Those are the ones that can be dismissed.
  const shown = standingAdvice(view).filter(({ dismissal }) => !(view.welcome && dismissal));
  return (
    <>
      {shown.map((advice) => (
        <AdviceBlock key={advice.heading} variant="notice" advice={advice} page={page} />
      ))}
    </>
  );
}

interface AdviceProps {
  variant: 'empty' | 'notice';
  advice: Advice;
  page: Page;
}

/** A button can open another app, so its command is sent only once all keys are up. */
const AdviceBlock = ({ variant, advice: { heading, text, button, dismissal }, page }: AdviceProps): VNode => (
  <div class={variant}>
    <div>
      <h2>{heading}</h2>
      <p>{text}</p>
    </div>
    {button && (
      <button class="push" onClick={() => page.leave(...button.command)}>
        {button.label}
      </button>
    )}
    {dismissal && (
      <IconButton icon="dismiss" label={dismissal.label} onClick={() => page.leave(...dismissal.command)} />
    )}
  </div>
);

const RECEIPT_ICONS = { confirmed: 'passing', unconfirmed: 'warning', refused: 'failing' } as const;

/** The outcomes of the latest answers and replies. */
export const Receipts = ({ receipts }: { receipts: Receipt[] }): VNode => (
  <div class="receipts" aria-live="polite">
    {receipts.map(({ sessionName, subject, delivery }, index) => (
      <p key={index} class="receipt" data-status={delivery?.status}>
        <Icon name={delivery ? RECEIPT_ICONS[delivery.status] : 'pending'} />
        <span>
          <bdi>{sessionName}</bdi>: {delivery?.message ?? 'Sending…'}
        </span>
        {subject && <bdi class="subject">{subject}</bdi>}
      </p>
    ))}
  </div>
);

export const TemporaryNotice = ({ notice }: { notice: Notice | null }): VNode => (
  <div role="status">
    {notice && (
      <div class="notice">
        <p>
          {notice.text}{' '}
          {notice.command && !notice.text.includes(notice.command) && <code>{notice.command}</code>}
        </p>
        {notice.command && (
          <button class="push" onClick={() => send('copyNoticeCommand')}>
            Copy
          </button>
        )}
        <IconButton icon="dismiss" label="Dismiss" onClick={() => send('dismissNotice')} />
      </div>
    )}
  </div>
);
