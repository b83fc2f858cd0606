import { Refused } from "../../debate/refusal.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { isFault } from "../../github/transport/error.ts";
import { quoteTitle } from "../../markdown/quote-inline.ts";
import { labelsFor } from "../../render/board/labels.ts";
import type { Content } from "../../store/append.ts";
import { IssueThread } from "../../store/issue-thread.ts";
import { openIssue } from "../../store/new-issue.ts";
import type { RepoContext } from "../repo/context.ts";
import type { Draft } from "./draft.ts";

/** Makes the issue for a draft that opens a debate, and has a worker take it on. Of several with one nonce, the first counts. */
export async function holdInOwnIssue(
  context: RepoContext,
  draft: Draft,
  content: Content,
  nonce: string,
): Promise<IssueDebate> {
  const { store, threads, index } = context;
  const wantedDebate = draft.requireDebate();
  const { question, snapshot } = wantedDebate;
  const wanted = { title: quoteTitle(question), labels: labelsFor(snapshot), nonce };
  // Noted, so that the caller's retry finds it and makes no second.
  const issue = await openIssue(store, wanted, content, (made) => index.note(made)).catch((error: unknown) => {
    if (!isFault(error, "gone")) throw error;
    context.models?.budget.reservations.withdraw(context.repo.fullName, snapshot.source?.number ?? 0, wantedDebate);
    // Left as it is, this 410 would be taken to mean that the issue which asked has been deleted.
    throw new Refused({ refused: "github_forbids", because: "issues_off" });
  });
  const thread = issue.commentCount > 0 ? await IssueThread.load(store, issue) : new IssueThread(store, issue);
  const { debate } = threads.adopt(thread, snapshot.ownerId);
  if (!debate) throw new Refused({ refused: "not_a_debate" });
  index.confirm(debate.number);
  return debate;
}
