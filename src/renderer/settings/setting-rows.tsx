// The kinds of row that the settings and the welcome card are made of.
import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';
import { send } from '../bridge';
import { IconButton } from '../icons';

interface SwitchProps {
  label: string;
  /** Ends the label for VoiceOver, where the label alone would be unclear. */
  unseenLabel?: string;
  /** A sentence under the label. The children follow it. */
  hint?: string;
  isOn: boolean;
  isDisabled?: boolean;
  onChange: (isOn: boolean) => void;
  children?: ComponentChildren;
}

export function Switch({
  label,
  unseenLabel = '',
  hint,
  isOn,
  isDisabled,
  onChange,
  children,
}: SwitchProps): VNode {
  const id = useId();
  return (
    <div class="setting">
      <div class="words">
        <label for={id}>{label}</label>
        {hint && (
          <p>
            <span id={`${id}-hint`}>{hint}</span> {children}
          </p>
        )}
      </div>
      <input
        id={id}
        type="checkbox"
        role="switch"
        aria-label={label + unseenLabel}
        aria-describedby={hint && `${id}-hint`}
        checked={isOn}
        disabled={isDisabled}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
    </div>
  );
}

/** Draws nothing where login items don't work, which is everywhere but in the packaged Mac app. */
export const LoginSwitch = ({ isOn, hint }: { isOn: boolean | null; hint?: string }): VNode | null =>
  isOn === null ? null : (
    <Switch
      label="Open at login"
      hint={hint}
      isOn={isOn}
      onChange={(wanted) => send('setOpensAtLogin', wanted)}
    />
  );

interface RowProps {
  name: string;
  hint?: string;
  /** The buttons at the end of the row. */
  children: ComponentChildren;
}

export const ButtonRow = ({ name, hint, children }: RowProps): VNode => (
  <div class="setting">
    <div class="words">
      <bdi>{name}</bdi>
      {hint && <p>{hint}</p>}
    </div>
    {children}
  </div>
);

export const Removable = ({
  name,
  hint,
  onRemove,
}: Omit<RowProps, 'children'> & { onRemove: () => void }): VNode => (
  <ButtonRow name={name} hint={hint}>
    <IconButton icon="dismiss" label={`Remove: ${name}`} onClick={onRemove} />
  </ButtonRow>
);
