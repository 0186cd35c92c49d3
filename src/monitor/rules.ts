// The stage between rows and alerts, where what the user wants decides what deserves their attention.
import type { Row } from '../model/row';

/** Nobody watches a scripted run, so it raises no alert. */
export const withRules = (row: Row): Row => (row.session.attended ? row : { ...row, concerns: [] });
