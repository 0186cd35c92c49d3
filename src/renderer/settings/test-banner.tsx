// macOS can drop a banner without telling the app, so only the user can see whether banners work.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { View } from '../../model/view';
import { send } from '../bridge';
import type { Page } from '../state/page';
import { ButtonRow } from './setting-rows';

function explain({ bannerSender: sender, bannerProblem }: View, wasTried: boolean): string | undefined {
  if (bannerProblem) return `Banners can't be shown. ${bannerProblem.fix}`;
  if (!sender) return undefined;
  return wasTried
    ? `If no banner came, allow ${sender.name} in System Settings, and check that no Focus is on.`
    : `Banners come from ${sender.name}. If macOS asks about it, choose Allow.`;
}

export function TestBanner({ page, name }: { page: Page; name: string }): VNode {
  const { view } = page;
  const [wasTried, setTried] = useState(false);

  function sendTest(): void {
    setTried(true);
    send('sendTestBanner');
  }

  return (
    <div class="test-banner">
      <ButtonRow name={name}>
        <button class="push" onClick={sendTest}>
          Send Test
        </button>
        {view.bannerSender && (
          <button class="push" onClick={() => page.leave('openBannerSettings')}>
            System Settings…
          </button>
        )}
      </ButtonRow>
      <p aria-live="polite" data-is-problem={view.bannerProblem !== null}>
        {explain(view, wasTried)}
      </p>
    </div>
  );
}
