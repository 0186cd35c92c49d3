import type { View } from '../model/view';

/** The app's one piece of state. The icon, the window and the page all follow it. */
export class Store {
  private readonly followers: ((view: View) => void)[] = [];

  constructor(public view: View) {}

  /** Calls `follower` now and after every change. */
  follow(follower: (view: View) => void): void {
    this.followers.push(follower);
    follower(this.view);
  }

  /** Calls `follower` now and whenever the picked value changes. */
  followOne<T>(pick: (view: View) => T, follower: (value: T) => void): void {
    let last: { value: T } | undefined;
    this.follow((view) => {
      if (last && last.value === pick(view)) return;
      last = { value: pick(view) };
      follower(last.value);
    });
  }

  /** Tells nobody when nothing differs, because each update makes the page draw again. */
  update(changes: Partial<View>): void {
    if (Object.entries(changes).every(([name, value]) => this.view[name as keyof View] === value)) return;
    this.view = { ...this.view, ...changes };
    for (const follower of this.followers) follower(this.view);
  }
}
