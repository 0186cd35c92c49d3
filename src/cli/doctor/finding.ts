/** A note is worth knowing; a fault fails the command. */
export interface Finding {
  level: 'ok' | 'note' | 'fault';
  text: string;
  cure?: string;
}

export const ok = (text: string, cure?: string): Finding => ({ level: 'ok', text, cure });
export const note = (text: string, cure: string): Finding => ({ level: 'note', text, cure });
export const fault = (text: string, cure: string): Finding => ({ level: 'fault', text, cure });
