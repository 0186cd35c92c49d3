export interface Alert {
  type: 'alert';
  id: string;
  kind: 'permission' | 'error' | 'done';
  sessionId: string;
  sessionKey: string;
  title: string;
  subtitle: string | null;
  body: string;
}

/** A more exact text for an alert that is still open. This is not a new alert, so it should make no sound. */
export interface Rewording extends Omit<Alert, 'type'> {
  type: 'reword';
}

export interface Withdrawal {
  type: 'withdraw';
  id: string;
}

/** What a row says: `Needs permission` and `npm run deploy`, for instance. */
export interface Caption {
  label: string;
  detail?: string;
}

/** A request, an error or a finished turn: something that deserves one alert. */
export interface AlertCause extends Caption {
  kind: Alert['kind'];
  id: string;
  at: number;
  /** True when a fuller report of the same event may still arrive under another id. */
  provisional?: boolean;
  /** True when the cause existed before ccperch started watching. Such a cause raises no alert. */
  isOld?: boolean;
  /** True for a finished turn that the user has seen. Its alert is then withdrawn. */
  isSeen?: boolean;
}
