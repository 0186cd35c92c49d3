import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { RemoteStatus } from '../../model/snapshot';
import type { RemoteOutcome, View } from '../../model/view';
import { ask } from '../bridge';
import { TextField } from '../text-field';
import { Removable } from './setting-rows';

function linkInWords(status?: RemoteStatus): string {
  if (status?.connected) return 'Connected';
  return status?.problem ? 'Unreachable' : 'Connecting…';
}

export function RemoteSettings({ view: { remotes, snapshot } }: { view: View }): VNode {
  const [typed, setTyped] = useState('');
  const [progress, setProgress] = useState({ isBusy: false, text: '' });
  const message = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    if (progress.text) message.current?.scrollIntoView({ block: 'nearest' });
  }, [progress]);

  /** One at a time, because each can take a while. Returns whether it was done. */
  async function attempt(doing: string, change: () => Promise<RemoteOutcome>): Promise<boolean> {
    if (progress.isBusy) return false;
    setProgress({ isBusy: true, text: doing });
    const { isDone, text } = await change();
    setProgress({ isBusy: false, text });
    return isDone;
  }

  async function add(): Promise<void> {
    const host = typed.trim();
    const answers = remotes.some((remote) => remote.name === host && remote.answers);
    if (host && (await attempt(`Setting up ${host}…`, () => ask('addRemote', host, answers)))) setTyped('');
  }

  return (
    <>
      {remotes.map(({ name, answers }) => (
        <Removable
          key={name}
          name={name}
          hint={linkInWords(snapshot.remotes.find((status) => status.name === name))}
          onRemove={() => void attempt(`Removing ${name}…`, () => ask('removeRemote', name))}
        >
          <label class="inline-switch">
            Answers
            <input
              type="checkbox"
              role="switch"
              aria-label={`Answers for ${name}`}
              checked={answers}
              disabled={progress.isBusy}
              onChange={() => void attempt(`Asking ${name}…`, () => ask('addRemote', name, !answers))}
            />
          </label>
        </Removable>
      ))}
      <div class="setting">
        <TextField
          label="A host that ssh can reach"
          text={typed}
          onInput={setTyped}
          onReturn={() => void add()}
        />
        <button class="push" aria-disabled={progress.isBusy || !typed.trim()} onClick={() => void add()}>
          Add
        </button>
      </div>
      <p ref={message} aria-live="polite">
        {progress.text}
      </p>
    </>
  );
}
