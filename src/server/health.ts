import type { Log } from "../clerk/repo/context.ts";
import { nameFailure } from "../github/transport/error.ts";

/** What Court should be attending to and cannot. */
export interface Unattended {
  /** Absent where GitHub has not yet said which repos there are. */
  repo?: string;
  installation?: number;
  isPublic?: boolean;
  error: unknown;
}

export interface HealthReport {
  unattended?: { repo?: string; installation?: number; why: string }[];
  last_error?: { at: string; message: string };
}

const ERROR_SHOWN_MS = 900_000;

/** The log of clerks and bridge. It keeps the last error's message for `/healthz`, so that must hold no outside text. */
export class Health implements Log {
  readonly #log: Log;
  #lastError: { at: number; message: string } | undefined;

  constructor(log: Log) {
    this.#log = log;
  }

  warn(facts: object, message: string): void {
    this.#log.warn(facts, message);
  }

  error(facts: object, message: string): void {
    this.#lastError = { at: Date.now(), message };
    this.#log.error(facts, message);
  }

  /** Empty when all is well. It needs no key, so a private repo is named only if nobody else can reach the server. */
  report(unattended: Unattended[], isLocalOnly: boolean): HealthReport {
    const last = this.#lastError;
    const named = unattended.map(({ repo, installation, isPublic, error }) => ({
      repo: repo && (isPublic || isLocalOnly ? repo : "(named in the log)"),
      installation,
      why: nameFailure(error),
    }));
    const isRecent = last && Date.now() < last.at + ERROR_SHOWN_MS;
    return {
      unattended: named.length > 0 ? named : undefined,
      last_error: isRecent ? { at: new Date(last.at).toISOString(), message: last.message } : undefined,
    };
  }
}
