// Syntax colours for code that is on screen. Code is drawn plain first, and the colours follow from a worker that
// runs only while it is needed.
import type { ComponentChild, RefObject } from 'preact';
import { useEffect, useState } from 'preact/hooks';

/** `kind` is a class name, such as `syntax-keyword`. */
export type ColouredLine = { text: string; kind?: string }[];

export interface ColourRequest {
  id: number;
  code: string;
  /** A language's name, or a file's extension. */
  language: string;
}

export interface ColourResponse {
  id: number;
  lines: ColouredLine[];
}

/** Longer code stays plain, because it would need too many elements. */
const LONGEST_COLOURED = 20_000;
/** The worker is ended this long after its last request, which frees its memory and also ends one that is stuck. */
const WORKER_IDLE_MS = 10_000;

let worker: Worker | undefined;
let idleTimer: ReturnType<typeof setTimeout> | undefined;
let lastId = 0;
const waiting = new Map<number, (lines: ColouredLine[]) => void>();

function endWorker(): void {
  worker?.terminate();
  worker = undefined;
  waiting.clear();
}

/** Gives no lines for a language that is not known. */
export function requestColours(code: string, language: string): Promise<ColouredLine[]> {
  if (!code || code.length > LONGEST_COLOURED) return Promise.resolve([]);
  worker ??= new Worker('syntax-worker.js');
  worker.onmessage = ({ data }: MessageEvent<ColourResponse>) => {
    waiting.get(data.id)?.(data.lines);
    waiting.delete(data.id);
  };
  clearTimeout(idleTimer);
  idleTimer = setTimeout(endWorker, WORKER_IDLE_MS);
  worker.postMessage({ id: ++lastId, code, language } satisfies ColourRequest);
  return new Promise((resolve) => waiting.set(lastId, resolve));
}

/** Calls `find` when the element first comes on screen, and again after `content` has changed. */
export function useColours(
  element: RefObject<HTMLElement | null>,
  content: unknown,
  find: (() => Promise<(ColouredLine | undefined)[]>) | undefined,
): (ColouredLine | undefined)[] {
  const [colours, setColours] = useState<(ColouredLine | undefined)[]>([]);
  useEffect(() => {
    if (!find || !element.current) return undefined;
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      void find().then(setColours);
    });
    observer.observe(element.current);
    return () => observer.disconnect();
  }, [content]);
  return colours;
}

/** Colours are used only if they spell exactly that text, so they can never change what the user reads. */
export function drawColoured(text: string, colours?: ColouredLine): ComponentChild {
  if (colours?.map((part) => part.text).join('') !== text) return text;
  return colours.map((part) => (part.kind ? <span class={part.kind}>{part.text}</span> : part.text));
}
