import { z } from "zod";
import type { Repo } from "./repo.ts";
import type { Connection } from "./transport/connection.ts";
import { tolerate } from "./transport/error.ts";

const TIME_TIMEOUT_MS = 5_000;

const Role = z.object({ permissions: z.object({ push: z.boolean() }).optional() });
const Quota = z.object({ limit: z.number(), remaining: z.number(), reset: z.number() });
const Quotas = z.object({ resources: z.object({ core: Quota }) });

/** Whether the token's account has write access, where GitHub says. The token itself may be allowed less. */
export async function accountWrites(repo: Repo): Promise<boolean | undefined> {
  return (await repo.github.read(Role, (rest) => rest.repos.get({ ...repo.at }))).permissions?.push;
}

/** This hour's requests. Undefined on an Enterprise Server that sets no limit. */
export async function readQuota(github: Connection): Promise<z.infer<typeof Quota> | undefined> {
  const asked = github.read(Quotas, (rest) => rest.rateLimit.get());
  return (await tolerate(asked, "not_found"))?.resources.core;
}

/**
 * GitHub's time, by the `Date` of an answer. It sends no credentials, since a wrong clock can be why those are refused.
 */
export async function readGitHubTime(apiUrl: string): Promise<number | undefined> {
  const asked = fetch(`${apiUrl}/rate_limit`, { signal: AbortSignal.timeout(TIME_TIMEOUT_MS) });
  const response = await asked.catch(() => undefined);
  await response?.body?.cancel();
  return Date.parse(response?.headers.get("date") ?? "") || undefined;
}
