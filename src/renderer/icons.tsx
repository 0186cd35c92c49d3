import type { VNode } from 'preact';

const ring = (radius: number): string =>
  `M${8 - radius} 8a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

/** Paths on a 16-point grid. */
const SHAPES = {
  permission: { fill: 'M8 3.8 12.4 11.6H3.6Z', stroke: 'M8 3.8 12.4 11.6H3.6Z' },
  error: { stroke: 'm4.5 4.5 7 7m0-7-7 7' },
  thinking: { fill: ring(4.5) },
  idle: { stroke: ring(4) },
  ready: { stroke: 'm3.8 8.5 2.9 2.9 5.5-6.6' },
  asks: { stroke: 'M5.6 5.8a2.4 2.4 0 1 1 3.7 2c-.8.5-1.3.9-1.3 1.7M8 12.5v.01' },
  warning: { stroke: 'M8 2.6 14 13H2ZM8 6.6v3M8 11.3v.01' },
  more: { fill: [3.5, 8, 12.5].map((x) => `M${x - 1.2} 8a1.2 1.2 0 1 0 2.4 0a1.2 1.2 0 1 0-2.4 0`).join('') },
  ended: { stroke: 'M4.5 8h7' },
  closed: { stroke: 'm6.5 4.5 3.5 3.5-3.5 3.5' },
  opened: { stroke: 'M4.5 6.5 8 10l3.5-3.5' },
  up: { stroke: 'M3.5 10.3 8 5.8l4.5 4.5' },
  down: { stroke: 'M3.5 5.8 8 10.3l4.5-4.5' },
  back: { stroke: 'M10 3.5 5.5 8l4.5 4.5' },
  filter: { stroke: 'M3 7a4 4 0 1 0 8 0a4 4 0 1 0-8 0m7 3 3.2 3.2' },
  passing: { stroke: 'm3.5 8.5 3 3 6-7' },
  failing: { stroke: 'm4 4 8 8m0-8-8 8' },
  pending: { stroke: `${ring(5.5)}M8 5v3.2l2 1.2` },
  dismiss: { stroke: 'm5 5 6 6m0-6-6 6' },
  pin: { stroke: 'M5 2.5h6M6.2 2.5v3.8L4 9.5h8L9.8 6.3V2.5M8 9.5V14' },
  settings: {
    stroke:
      'M2.5 5h5m4 0h2M2.5 11h2m4 0h5M7.7 5a1.8 1.8 0 1 0 3.6 0 1.8 1.8 0 1 0-3.6 0m-3 6a1.8 1.8 0 1 0 3.6 0 1.8 1.8 0 1 0-3.6 0',
  },
} satisfies Record<string, { fill?: string; stroke?: string }>;

export type IconName = keyof typeof SHAPES;

export function Icon({ name }: { name: IconName }): VNode {
  const { fill, stroke }: { fill?: string; stroke?: string } = SHAPES[name];
  return (
    <svg class="icon" data-name={name} viewBox="0 0 16 16" aria-hidden="true">
      {fill && <path d={fill} fill="currentColor" />}
      {stroke && <path d={stroke} fill="none" stroke="currentColor" />}
    </svg>
  );
}

interface ButtonProps {
  id?: string;
  icon: IconName;
  label: string;
  /** Left out for a button that is no switch. */
  isOn?: boolean;
  onClick: () => void;
}

export const IconButton = ({ id, icon, label, isOn, onClick }: ButtonProps): VNode => (
  <button id={id} class="icon-button" title={label} aria-label={label} aria-pressed={isOn} onClick={onClick}>
    <Icon name={icon} />
  </button>
);
