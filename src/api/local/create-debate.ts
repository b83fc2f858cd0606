import type { Clerk } from "../../clerk/clerk.ts";
import { Draft } from "../../clerk/moves/draft.ts";
import { NO_ISSUE, openDebate } from "../../clerk/moves/open-debate.ts";
import type { Profile } from "../../debate/actor.ts";
import { Refused } from "../../debate/refusal.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { statusOf } from "../../debate/state/standing.ts";
import { digestOf } from "../../markdown/hidden-line.ts";
import { quoteTitle } from "../../markdown/quote-inline.ts";
import { labelsFor } from "../../render/board/labels.ts";
import { IssueThread } from "../../store/issue-thread.ts";
import { findOriginal, openIssue } from "../../store/new-issue.ts";
import type { Creation } from "../debate-api.ts";

/** Over MCP there is no Idempotency-Key, so the very same request this soon, for a debate not yet started, is a retry. */
const RETRY_WINDOW_MS = 120_000;

/** Opens a debate for an agent, in an issue of its own. */
export function createDebate({ context, workers }: Clerk, by: Profile, creation: Creation): Promise<IssueDebate> {
  const { idempotencyKey, ...request } = creation;
  const key = digestOf(JSON.stringify([by.id, idempotencyKey ?? creation]));
  return context.openings.add(async () => {
    const latest = context.index.all().find((listed) => listed.key === key && !context.index.isTwin(listed.number));
    const earlier = latest && (await context.read(latest.number));
    const isFresh =
      earlier && statusOf(earlier.snapshot) === "open" && earlier.createdAt > Date.now() - RETRY_WINDOW_MS;
    if (earlier && (idempotencyKey || isFresh)) {
      // This clerk may have heard of a late copy before the issue that it copies.
      const original = isFresh && latest.nonce ? await findOriginal(context.store, latest.nonce) : undefined;
      return (original && (await context.read(original.number))) ?? earlier;
    }

    const draft = new Draft(undefined);
    await openDebate(context, draft, { profile: by, maintainer: false }, { ...request, ownsIssue: true }, NO_ISSUE);
    const content = draft.content(key);
    context.limits.demand("new debates by one agent", by.id);
    context.limits.demand("writes by one key", by.id);

    // Attempts at one request share a nonce, in any process, so that only the first to land counts.
    const nonce = digestOf(`${key} ${latest?.number}`);
    const labels = labelsFor(draft.requireDebate().snapshot);
    const issue = await openIssue(context.store, { title: quoteTitle(request.question), labels, nonce }, content);
    const worker = workers.attend(issue.number);
    worker.board.movedBy(by.id);
    if (!worker.thread)
      worker.adopt(
        issue.commentCount > 0 ? await IssueThread.load(context.store, issue) : new IssueThread(context.store, issue),
      );
    if (!worker.thread?.debate) throw new Refused({ refused: "not_a_debate" });
    return worker.thread.debate;
  });
}
