import { type Logger, pino } from 'pino';
import pretty from 'pino-pretty';
import { Problem } from '../problem.ts';

/** Clients hang tokens and request bodies on their errors, so only these parts are logged. */
function err(error: unknown) {
  if (error instanceof Problem) return error.message;
  return error instanceof Error ? { type: error.name, stack: error.stack } : String(error);
}

/** JSON lines for a service, and plain lines for a person. Both go to standard error. */
export function createLog(level: string, forPerson = process.stderr.isTTY): Logger {
  const destination = forPerson
    ? pretty({
        destination: 2,
        sync: true,
        ignore: 'time',
        colorize: process.stderr.isTTY === true,
        singleLine: true,
      })
    : pino.destination({ dest: 2, sync: true });
  return pino({ level, base: undefined, serializers: { err } }, destination);
}
