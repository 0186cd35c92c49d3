import { h, type ComponentChild, type VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Page } from '../state/page';
import { CodeBlock } from './code-block';
import { markdownTree, textOf, type Node } from './markdown-tree';

/** About a screenful. */
const FIRST_BLOCKS = 24;
const REST_AFTER_MS = 120;

interface Props {
  text: string;
  page: Page;
  /** Shows the first screen without waiting for the rest. Never for a request, whose end must be its real end. */
  isGradual?: boolean;
}

export function Markdown({ text, page, isGradual = false }: Props): VNode {
  const [isWhole, setWhole] = useState(!isGradual);
  useEffect(() => {
    const timer = setTimeout(() => setWhole(true), REST_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
  const blocks = useMemo(() => markdownTree(text), [text]);
  // Preact skips a remembered component, so typing doesn't draw the text again.
  return useMemo(
    () => <Blocks blocks={isWhole ? blocks : blocks.slice(0, FIRST_BLOCKS)} page={page} />,
    [blocks, isWhole],
  );
}

const Blocks = ({ blocks, page }: { blocks: Node[]; page: Page }): VNode => (
  <div class="markdown">{blocks.map((node) => draw(node, page))}</div>
);

function draw(node: Node, page: Page): ComponentChild {
  if (typeof node === 'string') return node;
  const { tag, address, children, style, dir } = node;
  if (tag === 'pre')
    return <CodeBlock label={textOf(children.slice(0, 1))} code={textOf(children.slice(1))} page={page} />;
  if (!address)
    return h(tag, { class: node.class, style, dir }, ...children.map((child) => draw(child, page)));
  const open = (): void => page.leave('openLink', address);
  // With no `href`, nothing but this code can follow it, fetch it or drag it away.
  return (
    <a role="link" tabIndex={0} onClick={open} onKeyDown={({ key }) => key === 'Enter' && open()}>
      {address}
    </a>
  );
}
