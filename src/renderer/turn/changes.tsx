// The files that a turn changed, each with its net diff.
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { plural } from '../../model/text';
import type { ChangedFile } from '../../model/turn';
import { describeChange, describeLineCounts, describeLinesLeftOut } from '../../model/turn-wording';
import { Diff } from '../pane/diff';
import { Expander } from './expander';

/** Edited files are open at first until their diffs add up to this many lines. New and deleted files are closed. */
const ENOUGH_LINES_OPEN = 60;
const LONGEST_DIFF_OPEN = 300;
/** A turn can change hundreds of files. The rest are listed on request. */
const FILES_AT_ONCE = 50;

interface Props {
  files: readonly ChangedFile[];
  /** Takes a place such as `src/cart.js:12`. */
  onPickLine?: (place: string) => void;
}

export function Changes({ files, onPickLine }: Props): VNode {
  const [listedCount, setListedCount] = useState(FILES_AT_ONCE);
  let openLines = 0;
  return (
    <section class="changes" aria-labelledby="changes-title">
      <h2 id="changes-title">
        {plural(files.length, 'file')} changed <span class="status">{describeLineCounts(files)}</span>
      </h2>
      {files.slice(0, listedCount).map((file) => {
        const isOpen =
          file.change === 'edited' && openLines < ENOUGH_LINES_OPEN && file.lines.length <= LONGEST_DIFF_OPEN;
        if (isOpen) openLines += file.lines.length;
        return (
          <FileLine
            key={`${file.path} ${file.movedFrom}`}
            file={file}
            isOpenAtFirst={isOpen}
            onPickLine={onPickLine}
          />
        );
      })}
      {files.length > listedCount && (
        <button class="link" onClick={() => setListedCount(listedCount + FILES_AT_ONCE)}>
          Show more files
        </button>
      )}
    </section>
  );
}

interface FileProps extends Pick<Props, 'onPickLine'> {
  file: ChangedFile;
  isOpenAtFirst: boolean;
}

function FileLine({ file, isOpenAtFirst, onPickLine }: FileProps): VNode {
  // A diff that grows while it is being read stays open.
  const [opensByItself] = useState(isOpenAtFirst);
  const lines = useMemo(() => file.lines, [file.editCount, file.lines.length]);
  const pick = onPickLine && ((number: number): void => onPickLine(`${file.path}:${number}`));
  const drawContent = (): VNode => (
    <>
      {lines.length > 0 && <Diff lines={lines} path={file.path} onPick={pick} />}
      {file.linesLeftOut > 0 && <p class="aside">{describeLinesLeftOut(file)}</p>}
    </>
  );
  return (
    <Expander
      class="file"
      label={<code>{file.path}</code>}
      status={[describeChange(file), describeLineCounts([file])].filter(Boolean).join('  ')}
      opensByItself={opensByItself}
      drawContent={drawContent}
    />
  );
}
