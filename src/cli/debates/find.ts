import { CHECKOUT_REPO, readDebateId } from "../../checkout/debate-id.ts";
import { borrowDebates, checkoutWithDebates } from "../../checkout/debates.ts";
import type { Git } from "../../checkout/git.ts";
import { GitCode } from "../../checkout/git-code.ts";
import { noSuchHearing } from "../../checkout/next-step.ts";
import { variablesIn } from "../../checkout/variables.ts";
import { Clerk } from "../../clerk/clerk.ts";
import type { RepoContext } from "../../clerk/repo/context.ts";
import { Refused } from "../../debate/refusal.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { readEnvironment } from "../../env/environment.ts";
import { SetupError } from "../../env/failure.ts";
import { createLog } from "../../env/log.ts";
import { loadVariables, personalToken } from "../../env/variables.ts";
import { type CodeSource, overriding } from "../../evidence/ports.ts";
import { isFault, tolerate } from "../../github/transport/error.ts";
import { APP_BOT } from "../../local-github/model/accounts.ts";
import { IssueThread } from "../../store/issue-thread.ts";
import { COURT_LABEL } from "../../store/store.ts";
import { cleanLine } from "../../text/clean.ts";
import { howToTrust, untrustedClerk } from "./other-clerks.ts";

/** Commits come from the clone. The config is GitHub's, since a clone may be behind it or on any branch. */
function withCommitsOf(clone: Git, github: CodeSource): CodeSource {
  return overriding(new GitCode(clone, github), { readFile: (path) => github.readFile(path) });
}

/** With no repository on GitHub named, the debates that were held in this checkout are meant. */
async function inRepo<Result>(work: (context: RepoContext) => Promise<Result>, clone?: Git): Promise<Result> {
  const variables = loadVariables();
  const { APP_ID, COURT_REPO } = variables;
  const checkout = APP_ID || COURT_REPO ? undefined : await checkoutWithDebates();
  if (checkout) return inCheckout(checkout, work);
  if (!APP_ID && !personalToken(variables)) {
    const noneHere = COURT_REPO ? "" : "No hearing has been held in this folder with `court ask`. ";
    throw new SetupError(
      `${noneHere}To read an issue on GitHub, set COURT_REPO to OWNER/NAME, and GITHUB_TOKEN or GH_TOKEN as \`gh auth token\` prints it.`,
    );
  }
  // It brings in Probot, which is slow to load.
  const { visitRepo } = await import("../../env/connect.ts");
  const visit = visitRepo("teammate", clone && ((github) => ({ code: withCommitsOf(clone, github.code) })));
  return visit.then(work).catch((error: unknown) => {
    if (APP_ID || !isFault(error, "unauthorized")) throw error;
    throw new SetupError("GitHub refused the token. Check GITHUB_TOKEN or GH_TOKEN.");
  });
}

/** Reads the debates that were held in a checkout. */
export async function inCheckout<Result>(
  checkout: Git,
  work: (context: RepoContext) => Promise<Result>,
): Promise<Result> {
  const { PORT, LOG_LEVEL } = readEnvironment(await variablesIn(checkout));
  const { close, ...place } = borrowDebates(checkout, COURT_LABEL, PORT);
  const options = { identity: { ...APP_BOT }, log: createLog(LOG_LEVEL), limits: false, resident: false };
  return work(new Clerk({ ...options, ...place }).context).finally(close);
}

/**
 * Finds an issue by its number or address. It only reads, and carries out no command that is waiting there. For an issue on
 * GitHub, the commits that `clone` has are read from there.
 */
export async function withThread<Result>(
  id: string,
  work: (thread: IssueThread, context: RepoContext) => Result | Promise<Result>,
  clone?: Git,
): Promise<Result> {
  const { fullName, number } = readDebateId(id);
  if (!number) throw new SetupError("The id is not valid. Give the issue's number, such as 12, or its URL.");
  return inRepo(async (context) => {
    const { repo, store } = context;
    if (fullName && !repo.isNamed(fullName))
      throw new SetupError(`That issue is in ${fullName}. Set COURT_REPO to it.`);
    const thread = await tolerate(IssueThread.load(store, number), "not_found", "gone");
    if (!thread) {
      const { fullName: home } = await repo.info();
      throw new SetupError(
        home === CHECKOUT_REPO
          ? `${noSuchHearing(number)} For an issue on GitHub, set COURT_REPO.`
          : `${home} has no issue ${number}. Give the number of a debate's issue.`,
      );
    }
    if (thread.chain.newer) throw new Refused({ refused: "newer_record", version: thread.chain.newer });
    return work(thread, context);
  }, clone);
}

export async function noDebate({ issue, comments }: IssueThread, context: RepoContext): Promise<SetupError> {
  const clerk = untrustedClerk(context, [issue, ...comments]);
  if (!clerk) return new SetupError(`Issue ${issue.number} holds no debate. Give the number of a debate's issue.`);
  // A broken config would look like one that lacks the line.
  await context.config.current();
  const why = `Issue ${issue.number} was recorded by ${cleanLine(clerk.login)}, and that account is not trusted.`;
  return new SetupError(`${why} ${await howToTrust(context, clerk)}`);
}

export async function debateIn(thread: IssueThread, context: RepoContext): Promise<IssueDebate> {
  if (!thread.debate) throw await noDebate(thread, context);
  return thread.debate;
}
