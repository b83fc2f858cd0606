import { setImmediate as nextTurn } from "node:timers/promises";

interface Timer {
  at: number;
  fire(): void;
  unref(): Timer;
}

/** Replaces `Date.now` and `setTimeout`. Time then jumps from timer to timer, whenever nothing else is left to do. */
export class VirtualClock {
  readonly #timers = new Set<Timer>();
  #now = Date.now();
  #realWork = 0;

  constructor() {
    Date.now = () => this.#now;
    Object.assign(globalThis, {
      setTimeout: (fire: () => void, ms = 0) => {
        const timer: Timer = { at: this.#now + Math.max(1, Math.ceil(ms)), fire, unref: () => timer };
        this.#timers.add(timer);
        return timer;
      },
      clearTimeout: (timer: Timer) => this.#timers.delete(timer),
    });
    // Signing an App's JWT happens on another thread.
    for (const name of ["importKey", "sign"] as const) {
      const real = crypto.subtle[name];
      const held = (...args: unknown[]) => this.standStillFor(Reflect.apply(real, crypto.subtle, args));
      Object.assign(crypto.subtle, { [name]: held });
    }
  }

  /** For work that needs real time, such as a socket. */
  standStillFor<T>(work: Promise<T>): Promise<T> {
    this.#realWork += 1;
    return work.finally(() => {
      this.#realWork -= 1;
    });
  }

  /** Time passes only in here. Timers that are left at the end never fire. */
  async run<T>(work: Promise<T>): Promise<T> {
    let done = false;
    const result = work.finally(() => {
      done = true;
    });
    for (await nextTurn(); !done; await nextTurn()) if (this.#realWork === 0) this.#fireNext();
    this.#timers.clear();
    return result;
  }

  #fireNext(): void {
    let next: Timer | undefined;
    for (const timer of this.#timers) if (!next || timer.at < next.at) next = timer;
    if (!next) return;
    this.#timers.delete(next);
    this.#now = next.at;
    next.fire();
  }
}
