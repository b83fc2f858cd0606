import { Octokit } from "@octokit/rest";
import { z } from "zod";
import { toGitHubError } from "./transport/error.ts";
import { NO_LOG, parseAnswer, TIMEOUT_MS } from "./transport/exchange.ts";

const NewApp = z.object({
  id: z.number(),
  html_url: z.string(),
  pem: z.string(),
  webhook_secret: z.string().nullish(),
});
export type NewApp = z.infer<typeof NewApp>;

/** The site that an API belongs to: it is either on `api.` of the same domain or under `/api/v3`. */
export function siteOf(apiUrl: string): string {
  return apiUrl.endsWith("/api/v3") ? apiUrl.slice(0, -"/api/v3".length) : apiUrl.replace("://api.", "://");
}

/** The last step of GitHub's manifest flow. The code is its only credential, and works once. */
export async function convertManifest(baseUrl: string, code: string): Promise<NewApp> {
  try {
    const request = { signal: AbortSignal.timeout(TIMEOUT_MS) };
    return parseAnswer(
      NewApp,
      (await new Octokit({ baseUrl, log: NO_LOG }).rest.apps.createFromManifest({ code, request })).data,
    );
  } catch (error) {
    throw toGitHubError(error);
  }
}
