import { borrowDebates, checkoutWithDebates } from "../../checkout/debates.ts";
import { variablesIn } from "../../checkout/variables.ts";
import { Clerk } from "../../clerk/clerk.ts";
import type { RepoContext } from "../../clerk/repo/context.ts";
import { Refused } from "../../debate/refusal.ts";
import { commentUrl } from "../../debate/state/debate.ts";
import { visitRepo } from "../../env/connect.ts";
import { readEnvironment } from "../../env/environment.ts";
import { SetupError } from "../../env/failure.ts";
import { createLog } from "../../env/log.ts";
import { loadVariables } from "../../env/variables.ts";
import { tolerate } from "../../github/transport/error.ts";
import { APP_BOT } from "../../local-github/model/accounts.ts";
import { exportJsonl } from "../../render/exports/jsonl.ts";
import { decisionRecord } from "../../render/exports/madr.ts";
import { exportMarkdown } from "../../render/exports/markdown.ts";
import { IssueThread } from "../../store/issue-thread.ts";
import { COURT_LABEL } from "../../store/store.ts";
import { findFlaws } from "../../store/verify.ts";

const EXPORTS = { jsonl: exportJsonl, md: exportMarkdown, madr: decisionRecord };

/** With no repository on GitHub named, the debates that were held in this checkout are meant. */
async function visiting<Result>(work: (context: RepoContext) => Promise<Result>): Promise<Result> {
  const { APP_ID, COURT_REPO } = loadVariables();
  const checkout = APP_ID || COURT_REPO ? undefined : await checkoutWithDebates();
  if (!checkout) return work(await visitRepo());
  const { PORT, LOG_LEVEL } = readEnvironment(await variablesIn(checkout));
  const { close, ...place } = await borrowDebates(checkout, COURT_LABEL, PORT);
  const options = { identity: { ...APP_BOT }, log: createLog(LOG_LEVEL), limits: false, resident: false };
  return work(new Clerk({ ...options, ...place }).context).finally(close);
}

/** Reads without reconciling, so these commands never write. */
async function readThread(id: string): Promise<IssueThread> {
  const [, fullName, number] =
    /^(?:#|https?:\/\/[^/]+\/([^/]+\/[^/]+)\/(?:issues|pull)\/)?(\d{1,9})(?:[/?#].*)?$/.exec(id) ?? [];
  if (!number) throw new SetupError("The id is not valid. Give the issue's number, such as 12, or its URL.");
  return visiting(async ({ repo, store }) => {
    if (fullName && !repo.isNamed(fullName))
      throw new SetupError(`That issue is in ${fullName}. Set COURT_REPO to it.`);
    const thread = await tolerate(IssueThread.load(store, Number(number)), "not_found", "gone");
    if (!thread) {
      const { fullName: home } = await repo.info();
      throw new SetupError(`${home} has no issue ${number}. Give the number of a debate's issue.`);
    }
    if (thread.chain.newer) throw new Refused({ refused: "newer_record", version: thread.chain.newer });
    return thread;
  });
}

function noDebate({ issue }: IssueThread): SetupError {
  return new SetupError(
    `Issue ${issue.number} holds no debate by this account. If another ran it, such as the Action, add that one to \`clerks\` in .github/court.yml.`,
  );
}

export async function exportDebate(id: string, format: keyof typeof EXPORTS): Promise<string> {
  const thread = await readThread(id);
  if (!thread.debate) throw noDebate(thread);
  if (format === "madr" && !thread.debate.snapshot.outcome) {
    throw new SetupError("The debate has no decision yet. Use --format md for its transcript so far.");
  }
  return EXPORTS[format](thread.debate);
}

export async function verifyDebate(id: string): Promise<{ consistent: boolean; report: string }> {
  const thread = await readThread(id);
  const flaws = findFlaws(thread.chain, thread.debate);
  if (!thread.debate && flaws.length === 0) throw noDebate(thread);
  const { number, url } = thread.issue;
  if (flaws.length === 0) {
    return { consistent: true, report: `Debate ${number} is consistent: ${thread.chain.links.length} records.` };
  }
  const lines = flaws.map(({ commentId, problem }) =>
    commentId
      ? `comment ${commentId}: ${problem} (${commentUrl(url, commentId)})`
      : `the issue's body: ${problem} (${url})`,
  );
  return { consistent: false, report: [`Debate ${number} is not as it was written.`, ...lines].join("\n") };
}
