import { AccountDebateApi } from "../../api/account/debates.ts";
import { AccountReader } from "../../api/account/reader.ts";
import type { Direct } from "../../bridge/mcp/stdio.ts";
import { personProfile } from "../../debate/actor.ts";
import { readEnvironment } from "../../env/environment.ts";
import { SetupError } from "../../env/failure.ts";
import { createLog } from "../../env/log.ts";
import { connectToken } from "../../env/token-access.ts";
import type { Variables } from "../../env/variables.ts";
import { isRepoName } from "../../github/repo.ts";
import { requireIssues } from "../../server/requirements.ts";

const POLL_SEC = 10;
/** Long enough for a runner to start, and well inside the minute after which hosts give up on a call. */
const WAIT_SEC = { least: 3, most: 20 };

/** What `court mcp --repo` serves. It reads no variable of `serve` that it does not need. */
export async function signIn(fullName: string, variables: Variables): Promise<Direct> {
  const { GITHUB_TOKEN: token, GITHUB_API_URL, COURT_POLL_SEC, COURT_LIMITS } = variables;
  if (!isRepoName(fullName)) throw new SetupError("--repo is not valid. Give owner/name, such as acme/shop.");
  if (!token) throw new SetupError("GITHUB_TOKEN is not set. Set it to a token of the account that will debate.");
  const environment = readEnvironment({ COURT_REPO: fullName, GITHUB_API_URL, COURT_POLL_SEC, COURT_LIMITS });
  const { repo, identity } = await connectToken(environment, token);
  await requireIssues(repo);

  const pollSec = environment.COURT_POLL_SEC ?? POLL_SEC;
  const waitSec = Math.min(Math.max(2 * pollSec, WAIT_SEC.least), WAIT_SEC.most);
  const reader = new AccountReader(repo, identity, createLog("warn"));
  return { api: new AccountDebateApi(reader, { pollSec, waitSec }), self: personProfile(identity) };
}
