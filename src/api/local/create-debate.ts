import { openDebate } from "../../clerk/moves/open-debate.ts";
import { holdInOwnIssue } from "../../clerk/moves/own-issue.ts";
import type { RepoContext } from "../../clerk/repo/context.ts";
import type { Spend } from "../../clerk/repo/limits.ts";
import type { Profile } from "../../debate/actor.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { isJustOpened } from "../../debate/state/standing.ts";
import { githubNow } from "../../github/transport/clock.ts";
import { digestOf } from "../../markdown/hidden-line.ts";
import { findOriginal } from "../../store/new-issue.ts";
import type { Creation } from "../debate-api.ts";

/** Over MCP there is no Idempotency-Key, so the very same request this soon, for a debate not yet started, is a retry. */
const RETRY_WINDOW_MS = 120_000;

/** Opens a debate for an agent, in an issue of its own. */
export function createDebate(
  context: RepoContext,
  by: Profile,
  creation: Creation,
  spend: Spend,
): Promise<IssueDebate> {
  const { idempotencyKey, ...request } = creation;
  const key = digestOf(JSON.stringify([by.id, idempotencyKey ?? creation]));
  return context.openings.add(async () => {
    const latest = context.index.all().find((listed) => listed.key === key && !context.index.isTwin(listed.number));
    const earlier = latest && (await context.read(latest.number));
    const isFresh = earlier && isJustOpened(earlier.snapshot) && earlier.createdAt > githubNow() - RETRY_WINDOW_MS;
    if (earlier && (idempotencyKey || isFresh)) {
      // This clerk may have heard of a late copy before the issue that it copies.
      const { nonce, number } = latest;
      const original = isFresh && nonce ? await findOriginal(context.store, nonce, number) : undefined;
      return (original && (await context.read(original.number))) ?? earlier;
    }

    spend("requests for a new debate by one agent", by.id);
    const draft = await openDebate(context, { profile: by, maintainer: false }, { ...request, ownsIssue: true });
    const content = draft.content(key);
    spend("new debates by one agent", by.id);
    spend("writes by one key", by.id);

    // Attempts at one request share a nonce, in any process, so that only the first to land counts.
    const nonce = digestOf(`${key} ${latest?.number}`);
    return holdInOwnIssue(context, draft, content, nonce);
  });
}
