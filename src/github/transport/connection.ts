import { Octokit } from "@octokit/rest";
import type { z } from "zod";
import { GitHubError, toGitHubError } from "./error.ts";
import { fetchWhole, NO_LOG, parseAnswer, retrying, TIMEOUT_MS } from "./exchange.ts";
import { Pacer, type Purpose } from "./pacer.ts";
import { obeyBlock, SeparateLimitError, SeparateLimits } from "./rate-limits.ts";

export const PUBLIC_API_URL = "https://api.github.com";

export interface TokenSource {
  get(): Promise<string>;
  /** GitHub refused the token. Returns whether a new one can be had. */
  drop(): boolean;
}

export interface ConnectionOptions {
  baseUrl?: string;
  token: string | TokenSource;
  /** False lifts Court's own pacing. GitHub's refusals are obeyed either way. */
  limits: boolean;
  /** In place of the network, for a GitHub that is in this process. */
  send?: typeof fetch;
}

export interface Answer<T = unknown> {
  data: T;
  headers: { etag?: string; link?: string };
}

export type Call = (rest: Octokit["rest"], octokit: Octokit) => Promise<Answer>;

/**
 * One identity's line to GitHub. It is a plain Octokit, with none of the retry or throttle plugins:
 * they repeat a POST that may have landed.
 */
export class Connection {
  /** Set while the last write got no answer. */
  failedWrite: { error: GitHubError; at: number } | undefined;
  readonly #octokit: Octokit;
  readonly #token: TokenSource;
  readonly #pacer: Pacer | undefined;
  readonly #separateLimits = new SeparateLimits();
  #blockedUntil = 0;
  #strikes = 0;

  constructor({ baseUrl = PUBLIC_API_URL, token, limits, send }: ConnectionOptions) {
    this.#token = typeof token === "string" ? { get: async () => token, drop: () => false } : token;
    this.#pacer = limits ? new Pacer() : undefined;
    this.#octokit = new Octokit({
      baseUrl,
      userAgent: "issue-court",
      log: NO_LOG,
    });
    const whole: typeof fetch = (input, init) => fetchWhole(input, init, send);
    this.#octokit.hook.wrap("request", async (request, options) => {
      options.headers.authorization = `token ${await this.#token.get()}`;
      const timeout = new AbortController();
      const timer = setTimeout(
        () => timeout.abort(new GitHubError("unavailable", "GitHub did not answer in time")),
        TIMEOUT_MS,
      );
      options.request = { fetch: whole, ...options.request, signal: timeout.signal };
      try {
        return await this.#separateLimits.within(options.url, async () => request(options));
      } finally {
        clearTimeout(timer);
      }
    });
  }

  /** Seconds until the budget has room for so many writes for `purpose`; 0 if it has now. */
  waitSec(purpose: Purpose, writes = 1): number {
    return Math.max(Math.ceil((this.#blockedUntil - Date.now()) / 1000), this.#pacer?.waitSec(purpose, writes) ?? 0);
  }

  /** By Court's own count. A wait that GitHub asks for passes sooner, and is no reason to leave a write out. */
  hasBudgetFor(purpose: Purpose): boolean {
    return !this.#pacer?.waitSec(purpose, 1);
  }

  async read<T>(schema: z.ZodType<T>, call: Call): Promise<T> {
    return (await this.answer(schema, call)).data;
  }

  /** A read with its headers. */
  answer<T>(schema: z.ZodType<T>, call: Call): Promise<Answer<T>> {
    return retrying(() => this.#send(schema, call));
  }

  /** Never repeated after an `unavailable` fault: only the caller can find out whether it landed. */
  async write<T>(purpose: Purpose, schema: z.ZodType<T>, call: Call): Promise<T> {
    return (await this.#send(schema, call, purpose)).data;
  }

  async #send<T>(schema: z.ZodType<T>, call: Call, purpose?: Purpose, again = true): Promise<Answer<T>> {
    await obeyBlock(this.#blockedUntil);
    if (purpose && this.#pacer) {
      await this.#pacer.admit(purpose);
      await obeyBlock(this.#blockedUntil);
    }
    const strikes = this.#strikes;
    try {
      const { data, headers } = await call(this.#octokit.rest, this.#octokit);
      if (purpose) {
        this.#strikes = 0;
        this.failedWrite = undefined;
      }
      return { data: parseAnswer(schema, data), headers };
    } catch (thrown) {
      const error = toGitHubError(thrown, strikes);
      if (purpose && error.fault === "unavailable") this.failedWrite = { error, at: Date.now() };
      if (error.fault === "rate_limited" && !(error instanceof SeparateLimitError)) {
        // Requests that were in flight together meet one limit, and must not double the wait once each.
        if (strikes === this.#strikes) this.#strikes += 1;
        this.#blockedUntil = Date.now() + error.retryAfterSec * 1000;
      }
      const curable = error.fault === "rate_limited" || (error.fault === "unauthorized" && this.#token.drop());
      if (again && curable) return this.#send(schema, call, purpose, false);
      throw error;
    }
  }
}
