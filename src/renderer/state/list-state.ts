// What the user has done to the list since it opened, and the lines that follow from it.
import type { Snapshot } from '../../model/snapshot';
import { listItems, keepItemsInPlace, type Fold, type FoldItem, type Item } from '../list/items';

const NUMBERED_ROWS = 9;

export class ListState {
  items: Item[] = [];
  filter = '';
  private pickedId?: string;
  private isPickedByPointer = false;
  private isUnderPointer = false;
  private hasMenuOpen = false;

  constructor(
    private snapshot: Snapshot,
    private unfolded: Fold[] = [],
  ) {
    this.arrange();
  }

  get picked(): Item | undefined {
    return this.items.find(({ id }) => id === this.pickedId);
  }

  /** The item that the user picked, or else the first item, which is the most urgent. */
  get selected(): Item | undefined {
    return this.picked ?? this.items[0];
  }

  /** The items that ⌘1 to ⌘9 go to. */
  get numbered(): Item[] {
    return this.items.filter(({ type }) => type === 'session').slice(0, NUMBERED_ROWS);
  }

  follow(snapshot: Snapshot, hasMenuOpen: boolean): void {
    this.snapshot = snapshot;
    this.hasMenuOpen = hasMenuOpen;
    this.arrange(this.isUnderPointer || hasMenuOpen ? this.items : []);
  }

  pick(id: string | undefined): void {
    this.pickedId = id;
    this.isPickedByPointer = false;
  }

  move(by: number): void {
    const at = this.selected ? this.items.indexOf(this.selected) : 0;
    this.pick(this.items[Math.max(0, Math.min(at + by, this.items.length - 1))]?.id);
  }

  /** Rows stay where they are while the pointer is over the list. Pass an item's `id` only if the pointer has moved. */
  pointAt(id: string | undefined): void {
    if (this.hasMenuOpen) return;
    this.isUnderPointer = true;
    if (!id) return;
    this.pick(id);
    this.isPickedByPointer = true;
  }

  /** The pointer also leaves when a row's menu opens under it. The selection then stays with that row. */
  pointAway(): void {
    if (!this.isUnderPointer) return;
    this.isUnderPointer = false;
    if (this.hasMenuOpen) return;
    if (this.isPickedByPointer) this.pick(undefined);
    this.arrange();
  }

  /** Keeps that row selected while its menu or its pane is open. */
  stayOn(id: string): void {
    this.isUnderPointer = false;
    this.pick(id);
  }

  setFilter(filter: string): void {
    this.filter = filter;
    this.pick(undefined);
    this.arrange();
  }

  toggleFold({ id, fold, isUnfolded }: FoldItem): void {
    this.unfolded = isUnfolded ? this.unfolded.filter((other) => other !== fold) : [...this.unfolded, fold];
    this.pick(id);
    this.arrange();
  }

  private arrange(keptInPlace: readonly Item[] = []): void {
    const { snapshot, filter, unfolded } = this;
    this.items = keepItemsInPlace(keptInPlace, listItems(snapshot, filter, unfolded), snapshot.sessions);
  }
}
