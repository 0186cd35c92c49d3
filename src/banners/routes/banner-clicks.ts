// How a click on one of terminal-notifier's banners reaches the app.
//
// The helper can stay running to report a click, but macOS gives each click to any running copy of it, so that
// report can be about another banner. Instead, each banner carries a shell command that writes the banner's
// random id to a file. The ids are kept only in memory, so a click on a banner that has been withdrawn, or that
// an earlier run of the app showed, does nothing.
import path from 'node:path';
import { shellWord } from '../../model/text';
import { ourPath } from '../../system/paths';
import { readText } from '../../system/files';
import { FolderEvents } from '../../system/folder-events';

export class BannerClicks {
  private readonly file = path.join(ourPath('app'), 'clicked-banner');
  private readonly handlers = new Map<string, () => void>();
  private folderEvents?: FolderEvents;

  /** Returns the shell command that makes `onClick` run. It works only once. */
  listenFor(id: string, onClick: () => void): string {
    this.folderEvents ??= new FolderEvents(path.dirname(this.file), () => this.handleLastClick());
    this.folderEvents.repair();
    this.handlers.set(id, onClick);
    return `echo ${id} > ${shellWord(this.file)}`;
  }

  stopListeningFor(id: string): void {
    this.handlers.delete(id);
  }

  private handleLastClick(): void {
    const id = readText(this.file)?.trim() ?? '';
    const onClick = this.handlers.get(id);
    this.handlers.delete(id);
    onClick?.();
  }
}
