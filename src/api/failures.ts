import { type Refusal, Refused } from "../debate/refusal.ts";
import { GitHubError } from "../github/transport/error.ts";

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

const STATUS_OF = {
  invalid: 400,
  unauthorized: 401,
  pending_approval: 401,
  forbidden: 403,
  not_found: 404,
  too_large: 413,
} as const;

/** A refusal of the call itself, rather than of a move in a debate. */
export class Failure extends Error {
  readonly code: keyof typeof STATUS_OF;
  readonly status: number;

  constructor(code: Failure["code"], message: string) {
    super(message);
    this.code = code;
    this.status = STATUS_OF[code];
  }
}

/** Thrown by a DebateApi that writes as a person: the move is a comment on GitHub, but no clerk has recorded it yet. */
export class Pending extends Error {
  readonly url: string;
  readonly note: string;

  constructor(url: string, note: string) {
    super(note);
    this.url = url;
    this.note = note;
  }
}
