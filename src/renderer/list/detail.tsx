import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { shortened } from '../../model/shorten';

const ruler = new OffscreenCanvas(0, 0).getContext('2d');

interface Props {
  text: string;
  /** Whatever shares the line. */
  beside: string;
  dir: 'ltr' | 'rtl';
}

/** A request, shortened to the room that its row leaves it. */
export function RequestDetail({ text, beside, dir }: Props): VNode {
  const line = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const element = line.current;
    if (!element || !ruler) return;
    ruler.font = getComputedStyle(element).font;
    const room = element.clientWidth - 1;
    element.textContent = shortened(text, (candidate) => ruler.measureText(candidate).width <= room);
  }, [text, beside]);
  return <bdi ref={line} class="detail" dir={dir} title={text} />;
}
