import { type Refusal, Refused } from "../debate/refusal.ts";
import { GitHubError } from "../github/transport/error.ts";

/** Only the operator can mend these, so asking again soon is of no use. */
const OPERATOR_WAIT_SEC = 60;

function outage({ fault, retryAfterSec }: GitHubError): Refusal {
  if (fault !== "unauthorized" && fault !== "disk_full") return { refused: "github_unavailable", retryAfterSec };
  const because = fault === "unauthorized" ? "credentials" : fault;
  return { refused: "github_unavailable", retryAfterSec: OPERATOR_WAIT_SEC, because };
}

function refusalFor(error: GitHubError): Refusal {
  const { fault, message, retryAfterSec } = error;
  if (fault === "rate_limited") return { refused: "rate_limited", limit: "GitHub's request budget", retryAfterSec };
  if (/issues are disabled/i.test(message)) return { refused: "github_forbids", because: "issues_off" };
  if (fault === "not_found" || fault === "gone") return { refused: "not_a_debate" };
  if (fault !== "forbidden") return outage(error);
  if (/archived/i.test(message)) return { refused: "github_forbids", because: "archived" };
  if (/locked/i.test(message)) return { refused: "github_forbids", because: "locked" };
  return { refused: "github_forbids", because: /commenting is disabled/i.test(message) ? "issue_full" : "permission" };
}

async function refusing<T>(work: () => Promise<T>, refusalOf: (error: GitHubError) => Refusal): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof GitHubError ? new Refused(refusalOf(error), { cause: error }) : error;
  }
}

/** GitHub's own words never reach a caller. They stay with the refusal, as its cause, for the log. */
export function refusingFaults<T>(work: () => Promise<T>): Promise<T> {
  return refusing(work, refusalFor);
}

/** For what access rests on: while it cannot be read, for whatever reason, the answer is 503. */
export function failingClosed<T>(work: () => Promise<T>): Promise<T> {
  return refusing(work, outage);
}

const STATUS_OF = {
  invalid: 400,
  unauthorized: 401,
  pending_approval: 401,
  forbidden: 403,
  not_found: 404,
  last_key: 409,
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
