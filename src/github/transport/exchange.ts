import type { z } from "zod";
import { learnTime } from "./clock.ts";
import { GitHubError, isFault } from "./error.ts";
import { sleep } from "./time.ts";

// What holds for every request, whether it carries a token or the App's own signature.

export const TIMEOUT_MS = 15_000;
const READ_BACKOFF_MS = [200, 1_000];

const ignore = (): void => {};
/** Octokit would write each failed request to the console, even one that Court expects. */
export const NO_LOG = { debug: ignore, info: ignore, warn: ignore, error: ignore };

/** Octokit takes a body that breaks off for an empty one, which would then pass for a missing file or a refusal. */
export async function fetchWhole(
  input: Parameters<typeof fetch>[0],
  init?: RequestInit,
  send = fetch,
): Promise<Response> {
  const sentAt = Date.now();
  const response = await send(input, init);
  learnTime(response.headers, sentAt);
  await response.clone().arrayBuffer();
  return response;
}

/** An answer that cannot be read is a failure, never an absence. */
export function parseAnswer<T>(schema: z.ZodType<T>, data: unknown): T {
  const parsed = schema.safeParse(data);
  if (!parsed.success) throw new GitHubError("unavailable", "GitHub's reply is not in the documented shape");
  return parsed.data;
}

/** For a request that is safe to repeat: a passing fault is tried again. */
export async function retrying<T>(send: () => Promise<T>): Promise<T> {
  for (const pause of READ_BACKOFF_MS) {
    try {
      return await send();
    } catch (error) {
      if (!isFault(error, "unavailable")) throw error;
      await sleep(pause);
    }
  }
  return send();
}
