import type { VNode } from 'preact';
import { isAnsweringOnFor, type View } from '../model/view';
import { countsInWords } from '../model/wording';
import { send } from './bridge';
import { IconButton } from './icons';
import { costsInWords, modelInWords } from './list/row-text';
import type { List } from './list/use-list';

interface Props {
  view: View;
  list: List;
  now: number;
  showsSettings: boolean;
  onToggleSettings: () => void;
}

export function Footer({ view, list, now, showsSettings, onToggleSettings }: Props): VNode {
  const { snapshot, preferences, version } = view;
  const counts = snapshot.sessions.length > 0 ? countsInWords(snapshot) : 'ccperch';
  const details = showsSettings ? [] : detailsOf(list, view, now);
  return (
    <footer>
      <div class="summary">
        <div class="counts">{showsSettings ? `ccperch ${version}` : counts}</div>
        {details.length > 0 && (
          <div class="details">
            {details.map((detail) => (
              <span key={detail}>{detail}</span>
            ))}
          </div>
        )}
      </div>
      <IconButton
        icon="pin"
        label="Keep on screen"
        isOn={preferences.pinned}
        onClick={() => send('setPreferences', { pinned: !preferences.pinned })}
      />
      <IconButton icon="settings" label="Settings" isOn={showsSettings} onClick={onToggleSettings} />
      <IconButton icon="quit" label="Quit ccperch" onClick={() => send('quit')} />
    </footer>
  );
}

/** Of the selected row. The one that is selected by itself as the list opens says only what it costs. */
function detailsOf({ selected, isPicked }: List, view: View, now: number): string[] {
  if (selected?.type === 'ended') return ['Return copies its resume command'];
  if (selected?.type !== 'session') return [];
  const { session } = selected;
  const needsTerminal =
    isAnsweringOnFor(session.host, view) &&
    session.requests.length > 0 &&
    !session.requests.some(({ answerable }) => answerable);
  if (needsTerminal) return ['Answer in the terminal', ...costsInWords(session, now)];
  return [...costsInWords(session, now), ...(isPicked ? modelInWords(session) : [])];
}
