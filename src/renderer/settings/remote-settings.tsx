import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Choices } from '../../model/setup';
import type { RemoteStatus } from '../../model/snapshot';
import type { RemoteResult, View } from '../../model/view';
import { ask } from '../bridge';
import { TextField } from '../text-field';
import { ConsentSwitch } from './consent-switch';
import { Removable, Switch } from './setting-rows';

function linkInWords(status?: RemoteStatus): string {
  if (status?.connected) return 'Connected';
  return status?.problem ? 'Unreachable' : 'Connecting…';
}

export function RemoteSettings({ view }: { view: View }): VNode {
  const { remotes, snapshot } = view;
  const switches = view.agents
    .flatMap((agent) => agent.switches)
    .flatMap(({ name, forHosts }) => (forHosts?.label ? { choice: name, label: forHosts.label } : []));
  const [typed, setTyped] = useState('');
  const [progress, setProgress] = useState({ isBusy: false, text: '' });
  const message = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    if (progress.text) message.current?.scrollIntoView({ block: 'nearest' });
  }, [progress]);

  /** Only one change runs at a time, because each can take a while. Returns whether it succeeded. */
  async function attempt(doing: string, change: () => Promise<RemoteResult>): Promise<boolean> {
    if (progress.isBusy) return false;
    setProgress({ isBusy: true, text: doing });
    const { isDone, text } = await change();
    setProgress({ isBusy: false, text });
    return isDone;
  }

  async function add(): Promise<void> {
    const host = typed.trim();
    if (host && (await attempt(`Setting up ${host}…`, () => ask('addRemote', host, {})))) setTyped('');
  }

  const change = (host: string, changes: Choices): void =>
    void attempt(`Asking ${host}…`, () => ask('addRemote', host, changes));

  return (
    <>
      {remotes.map(({ name, choices }) => (
        <div key={name}>
          <Removable
            name={name}
            hint={linkInWords(snapshot.remotes.find((status) => status.name === name))}
            onRemove={() => void attempt(`Removing ${name}…`, () => ask('removeRemote', name))}
          />
          <div class="host-switches">
            <ConsentSwitch
              label="Answer and reply"
              host={name}
              choices={choices}
              isDisabled={progress.isBusy}
              onChange={(changes) => change(name, changes)}
            />
            {switches.map(({ choice, label }) => (
              <Switch
                key={choice}
                label={label}
                unseenLabel={` for ${name}`}
                isOn={choices[choice] === true}
                isDisabled={progress.isBusy}
                onChange={(isOn) => change(name, { [choice]: isOn })}
              />
            ))}
          </div>
        </div>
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
