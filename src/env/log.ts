import { destination, type Logger, pino } from "pino";

/** To standard error, since standard output carries exports and JSON-RPC. Requests and payloads are left out. */
export function createLog(level: string): Logger {
  const redact = { paths: ["err.request", "err.response", "err.event", "err.errors", "event"], remove: true };
  return pino({ level, base: undefined, redact }, destination({ fd: 2, sync: true }));
}
