import { fetchOver } from "./octokit.ts";

export const EPOCH = Date.UTC(2030, 0, 1);

/** Made once, since every request's timer fires and a new one is slow to make. */
const TIMED_OUT = new DOMException("The operation timed out", "AbortError");

/** Whoever a timer belongs to. Once it is dead its timers never fire, and so none of its awaits returns. */
export interface Process {
  dead: boolean;
}

class Timer {
  cleared = false;

  constructor(
    readonly at: number,
    readonly owner: Process,
    readonly fire: () => void,
  ) {}

  unref() {
    return this;
  }
}

/** Virtual time. One timer fires at a time, and every promise that it settles is followed up before the next. */
export class Clock {
  /** GitHub's time. */
  now = EPOCH;
  /** How far the clerks' machine is ahead of it. */
  skewMs = 0;
  /** GitHub, the network, agents and people. */
  readonly outside: Process = { dead: false };
  #running = this.outside;
  /** The next to fire is last. */
  #timers: Timer[] = [];

  get elapsed() {
    return this.now - EPOCH;
  }

  /** Timers that `fire` sets belong to `owner` too, so processes must reach each other only through here. */
  after(ms: number, fire: () => void, owner = this.outside) {
    const timer = new Timer(this.now + Math.max(0, Math.ceil(ms)), owner, fire);
    this.#timers.splice(this.#timers.findLastIndex(({ at }) => at > timer.at) + 1, 0, timer);
    return timer;
  }

  sleep(ms: number) {
    return new Promise<void>((resolve) => this.after(ms, resolve));
  }

  /** Stands in for the global clock and network until `main` is done. */
  async run<T>(main: () => Promise<T>): Promise<T> {
    const real = { setTimeout, clearTimeout, fetch };
    const [realNow, realTimeout] = [Date.now, AbortSignal.timeout];
    Date.now = () => this.now + this.skewMs;
    AbortSignal.timeout = (ms) => {
      const timeout = new AbortController();
      setTimeout(() => timeout.abort(TIMED_OUT), ms);
      return timeout.signal;
    };
    performance.now = () => this.elapsed;
    Object.assign(globalThis, {
      fetch: fetchOver,
      setTimeout: (fire, ms = 0) => this.after(Math.max(1, ms), fire, this.#running),
      clearTimeout: (timer) =>
        timer instanceof Timer ? Object.assign(timer, { cleared: true }) : real.clearTimeout(timer),
    });
    try {
      return await new Promise((resolve, reject) => {
        const tick = () => {
          if (this.outside.dead) return;
          try {
            this.#fireNext();
            setImmediate(tick);
          } catch (error) {
            reject(error);
          }
        };
        main().then(resolve, reject);
        setImmediate(tick);
      });
    } finally {
      this.outside.dead = true;
      Date.now = realNow;
      AbortSignal.timeout = realTimeout;
      Reflect.deleteProperty(performance, "now");
      Object.assign(globalThis, real);
    }
  }

  #fireNext() {
    let timer = this.#timers.pop();
    while (timer && (timer.cleared || timer.owner.dead)) timer = this.#timers.pop();
    if (!timer) throw new Error("Everyone is waiting, and no timer is set");
    this.now = timer.at;
    this.#running = timer.owner;
    timer.fire();
  }
}
