import { Refused } from "../../debate/refusal.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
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
  const { question, snapshot } = draft.requireDebate();
  const wanted = { title: quoteTitle(question), labels: labelsFor(snapshot), nonce };
  // Noted, so that the caller's retry finds it and makes no second.
  const issue = await openIssue(store, wanted, content, (made) => index.note(made));
  const thread = issue.commentCount > 0 ? await IssueThread.load(store, issue) : new IssueThread(store, issue);
  const { debate } = threads.adopt(thread, snapshot.ownerId);
  if (!debate) throw new Refused({ refused: "not_a_debate" });
  return debate;
}
