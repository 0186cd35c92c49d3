// Shortens a request's text to fit on one line, by leaving out whole words. Each URL's host is kept first. Then words
// are added from both the start and the end, because a command's last step can matter most. An argument is kept only
// together with its command's name.
import { commandNamesAt } from './command-names';

/** Splits the text into pieces. A piece is a URL up to its path, a path segment, some shell operators, or a word. */
const PIECE = /\s*(?:[^\s/⏎;&|]*:\/\/[^\s/?#\\⏎]*|\/?[^\s/⏎;&|]+|[;&|]+|\S)/gu;
const BEFORE_HOST = /[a-z][a-z+.-]*:\/\/(?:.*@)?/i;

export function shortened(text: string, fits: (text: string) => boolean): string {
  if (fits(text)) return text;
  const matches = [...text.matchAll(PIECE)];
  const pieces = matches.map(([piece]) => piece.replace(BEFORE_HOST, ''));
  const pieceOffsets = matches.map(({ 0: piece, index }) => index + piece.search(/\S/));
  // The pieces that lost a scheme such as `https://` are the hosts.
  const hostIndexes = pieces.flatMap((piece, index) => (piece === matches[index]?.[0] ? [] : [index]));
  let kept = new Set<number>();

  /** Keeps a piece, with the name of its command, if they fit. */
  function keep(index: number): boolean {
    const offset = pieceOffsets[index];
    if (offset === undefined) return false;
    const names = commandNamesAt(text, offset);
    const namePieces = pieceOffsets.flatMap((at, other) =>
      names.some(({ start, end }) => at >= start && at < end) && at < offset ? [other] : [],
    );
    const candidate = new Set([...kept, ...namePieces, index]);
    if (fits(joinKeptPieces(pieces, candidate))) kept = candidate;
    return kept.has(index);
  }

  const [firstHost] = hostIndexes;
  if (firstHost !== undefined && !keep(firstHost)) return shortenHost(pieces[firstHost] ?? '', fits);
  hostIndexes.forEach(keep);
  let [start, end] = [0, pieces.length - 1];
  for (let isGrowing = true; isGrowing && start <= end;) {
    const [hasStartGrown, hasEndGrown] = [keep(start), keep(end)];
    start += Number(hasStartGrown);
    end -= Number(hasEndGrown);
    isGrowing = hasStartGrown || hasEndGrown;
  }
  // A single long word is returned whole, and the caller cuts it at the edge.
  return kept.size > 0 ? joinKeptPieces(pieces, kept) : text;
}

/** Each run of pieces that was left out becomes one `…`. */
function joinKeptPieces(pieces: readonly string[], kept: ReadonlySet<number>): string {
  const parts = pieces.map((piece, index) => {
    if (kept.has(index)) return piece;
    return index === 0 || kept.has(index - 1) ? `${/^[\s/]?/.exec(piece)?.[0]}…` : '';
  });
  return parts.join('');
}

/** If a host name is too long, its end is kept, because the end says who owns the host. */
function shortenHost(host: string, fits: (text: string) => boolean): string {
  const ends = [...host].map((_, index, characters) => `…${characters.slice(index).join('')}`);
  return ends.find(fits) ?? '…';
}
