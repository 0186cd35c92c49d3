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

/** Better words for an alert that still stands. It is no new alert, so it should make no sound. */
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
  /** A fuller report of the same thing may yet arrive, under another id. */
  provisional?: boolean;
  /** It was there before anyone was listening, so it is noted without an alert. */
  isOld?: boolean;
  /** A finished turn that the user has looked at. Its alert no longer stands. */
  isSeen?: boolean;
}
