import type { VNode } from 'preact';
import type { Session } from '../model/session';
import type { View } from '../model/view';
import { countsInWords } from '../model/wording';
import { send } from './bridge';
import { IconButton } from './icons';
import { contextPercent, modelName } from './row-text';

interface Props {
  view: View;
  selected?: Session;
  showsPreferences: boolean;
  onTogglePreferences: () => void;
}

export function Footer({ view, selected, showsPreferences, onTogglePreferences }: Props): VNode {
  const { snapshot, preferences } = view;
  const summary = snapshot.sessions.length > 0 ? countsInWords(snapshot) : 'ccperch';
  return (
    <footer>
      <div class="summary">
        {selected?.model ? <ModelGauge session={selected} model={selected.model} /> : <span>{summary}</span>}
      </div>
      <IconButton
        icon="pin"
        label="Keep on screen"
        isOn={preferences.pinned}
        onClick={() => send('setPreferences', { pinned: !preferences.pinned })}
      />
      <IconButton icon="settings" label="Settings" isOn={showsPreferences} onClick={onTogglePreferences} />
      <IconButton icon="quit" label="Quit ccperch" onClick={() => send('quit')} />
    </footer>
  );
}

function ModelGauge({ session, model }: { session: Session; model: string }): VNode {
  const percent = contextPercent(session);
  return (
    <>
      <span>{modelName(model)}</span>
      {percent !== undefined && (
        <>
          <progress value={percent} max={100} aria-label="Context in use" />
          <span>{percent}% of context</span>
        </>
      )}
    </>
  );
}
