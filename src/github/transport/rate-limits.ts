import { z } from "zod";
import { GitHubError, toGitHubError } from "./error.ts";
import { sleep } from "./time.ts";

/** A refusal shorter than this is waited out. A longer one is passed on to the caller. */
const SHORT_WAIT_MS = 3_000;

/** Routes, as Octokit's templates, that are not counted with the rest. An archive comes from another host. */
const SEPARATE = [/^\/search\//, /^\/repos\/\{owner\}\/\{repo\}\/tarball\b/, /^\/graphql$/];

/** An archive's request counts against the main limit until it is redirected. */
const FromMainLimit = z.object({
  response: z.object({ headers: z.object({ "x-ratelimit-resource": z.literal("core") }) }),
});

/** A rate limit that holds up only the requests of its own kind. */
export class SeparateLimitError extends GitHubError {}

export async function obeyBlock(until: number, Failure = GitHubError): Promise<void> {
  const left = until - Date.now();
  if (left > SHORT_WAIT_MS)
    throw new Failure("rate_limited", "GitHub asked Court to wait", { retryAfterSec: left / 1000 });
  if (left > 0) await sleep(left);
}

/** The waits that search, GraphQL and the archive's host have asked for. */
export class SeparateLimits {
  readonly #blockedUntil = new Map<RegExp, number>();

  async within<T>(route: string, send: () => Promise<T>): Promise<T> {
    const limit = SEPARATE.find((routes) => routes.test(route));
    if (!limit) return send();
    await obeyBlock(this.#blockedUntil.get(limit) ?? 0, SeparateLimitError);
    try {
      return await send();
    } catch (thrown) {
      const error = toGitHubError(thrown);
      if (error.fault !== "rate_limited" || FromMainLimit.safeParse(thrown).success) throw thrown;
      this.#blockedUntil.set(limit, Date.now() + error.retryAfterSec * 1000);
      throw new SeparateLimitError(error.fault, error.message, error);
    }
  }
}
