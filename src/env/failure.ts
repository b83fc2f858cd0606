import { Refused } from "../debate/refusal.ts";
import { GitHubError } from "../github/transport/error.ts";
import { explain } from "../render/explain.ts";

/** A fault in the set-up, worded as one line that names it and the fix. */
export class SetupError extends Error {}

/** From a call of the operating system, as against a bug. */
export function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && "syscall" in error && "code" in error;
}

function describeGitHub({ fault, message, retryAfterSec }: GitHubError): string {
  switch (fault) {
    case "unauthorized":
      return "GitHub refused the credentials. Check GITHUB_TOKEN, or that APP_ID and PRIVATE_KEY belong to the same App.";
    case "forbidden":
      return `GitHub refused: ${message}. Court needs read and write access to Issues; \`court doctor\` names what is missing.`;
    case "not_found":
    case "gone":
      return "GitHub cannot find that. Check COURT_REPO (owner/name), the id, and that the token or App can see the repo.";
    case "rate_limited":
      return `GitHub's rate limit is spent. Try again in ${retryAfterSec} seconds.`;
    case "disk_full":
      return "The disk is full, so that was not stored. Free some space, and try again.";
    case "invalid":
      return `GitHub rejected a request: ${message}. \`court doctor\` checks the set-up.`;
    default:
      return `GitHub failed or could not be reached (${message}), so run this again. Check GITHUB_API_URL and the network if it lasts.`;
  }
}

function describe(error: unknown): string {
  if (error instanceof GitHubError) return describeGitHub(error);
  if (error instanceof Refused) return explain(error.refusal).error;
  return error instanceof Error ? error.message : String(error);
}

/** One line, with no stack trace. */
export function describeFailure(error: unknown): string {
  return describe(error).replace(/\s*[\r\n]\s*/g, " ");
}
