/** A server may send only keep-alive bytes while its model thinks, but for no longer than so many times the limit. */
const MOST_SILENCES = 10;
/** A timer takes anything longer for one millisecond. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Aborts its signal when a server or a program has been silent for too long. */
export class SilenceTimer {
  readonly #abort = new AbortController();
  readonly signal = this.#abort.signal;
  readonly #limitMs: number;
  #timer: NodeJS.Timeout | undefined;
  #spokeAt = Date.now();

  constructor(limitMs: number) {
    this.#limitMs = Math.min(limitMs, LONGEST_TIMER_MS);
    this.heard();
  }

  /** Bytes came, which may only keep the connection open. */
  heard(): void {
    if (this.signal.aborted || Date.now() - this.#spokeAt > MOST_SILENCES * this.#limitMs) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#abort.abort(), this.#limitMs);
  }

  /** The answer grew. */
  spoke(): void {
    this.#spokeAt = Date.now();
    this.heard();
  }

  end(): void {
    clearTimeout(this.#timer);
    this.#abort.abort();
  }
}
