import { githubNow } from "../../github/transport/clock.ts";

/** `setTimeout` fires at once past this. Ringing early is harmless: whoever is woken sets the alarm again. */
const LONGEST_MS = 2 ** 31 - 1;

/** One timer that can be set again. It never keeps the process alive. */
export class Alarm {
  readonly #ring: () => void;
  #timer: NodeJS.Timeout | undefined;

  constructor(ring: () => void) {
    this.#ring = ring;
  }

  get isSet(): boolean {
    return this.#timer !== undefined;
  }

  /** In epoch milliseconds, by GitHub's clock. Undefined clears it. */
  set(at: number | undefined): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (at === undefined) return;
    const fire = (): void => {
      this.#timer = undefined;
      this.#ring();
    };
    this.#timer = setTimeout(fire, Math.min(Math.max(0, at - githubNow()), LONGEST_MS)).unref();
  }
}
