// A block of code in Markdown, with its colours and a Copy button.
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Page } from '../state/page';
import { drawColoured, requestColours, useColours } from '../syntax/colours';
import { useCopy } from './copy-button';

interface Props {
  code: string;
  /** The text after the block's opening backticks. Its first word names the language. */
  label: string;
  page: Page;
}

export function CodeBlock({ code, label, page }: Props): VNode {
  const block = useRef<HTMLPreElement>(null);
  const language = label.split(/\s/)[0]?.toLowerCase();
  const colours = useColours(block, code, language ? () => requestColours(code, language) : undefined);
  const [isCopied, copy] = useCopy(page, code);

  const drawLine = (line: string, index: number): unknown[] => [
    index > 0 && '\n',
    drawColoured(line, colours[index]),
  ];
  return (
    <pre ref={block} class="code">
      <button
        class="link copy"
        aria-label={isCopied ? 'Copied' : 'Copy the code'}
        data-copied={isCopied}
        onClick={copy}
      />
      {label && <small>{label}</small>}
      {colours.length > 0 ? code.split('\n').map(drawLine) : code}
    </pre>
  );
}
