import { pino } from 'pino';

/** A logger whose warnings and errors can be read back. */
export function recordingLog() {
  const logged = [];
  return { log: pino({ level: 'warn' }, { write: (line) => logged.push(JSON.parse(line)) }), logged };
}
