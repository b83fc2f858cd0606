import { type Refusal, Refused } from "../debate/refusal.ts";
import { GitHubError } from "../github/error.ts";

function refusalFor({ fault, message, retryAfterSec }: GitHubError): Refusal {
  if (fault === "rate_limited") return { refused: "rate_limited", limit: "GitHub's request budget", retryAfterSec };
  if (/issues are disabled/i.test(message)) return { refused: "github_forbids", because: "issues_off" };
  if (fault === "not_found" || fault === "gone") return { refused: "not_a_debate" };
  if (fault !== "forbidden") return { refused: "github_unavailable", retryAfterSec };
  if (/archived/i.test(message)) return { refused: "github_forbids", because: "archived" };
  if (/locked/i.test(message)) return { refused: "github_forbids", because: "locked" };
  return { refused: "github_forbids", because: /commenting is disabled/i.test(message) ? "issue_full" : "permission" };
}

/** GitHub's own words never reach a caller. */
export async function refusingFaults<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof GitHubError ? new Refused(refusalFor(error)) : error;
  }
}
