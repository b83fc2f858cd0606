import { type OpeningRequest, openDebate } from "../../clerk/moves/open-debate.ts";
import { holdInOwnIssue } from "../../clerk/moves/own-issue.ts";
import { latestOf, rehearingOf } from "../../clerk/moves/rehearing.ts";
import type { RepoContext } from "../../clerk/repo/context.ts";
import type { Spend } from "../../clerk/repo/limits.ts";
import type { Profile } from "../../debate/actor.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { isJustOpened } from "../../debate/state/standing.ts";
import { githubNow } from "../../github/transport/clock.ts";
import { digestOf } from "../../markdown/hidden-line.ts";
import type { Creation } from "../debate-api.ts";

/** Over MCP there is no Idempotency-Key, so the very same request this soon, for a debate not yet started, is a retry. */
const RETRY_WINDOW_MS = 120_000;

function lastMovedAt({ createdAt, snapshot, transcript }: IssueDebate): number {
  return Math.max(createdAt, snapshot.clock?.at ?? 0, transcript.at(-1)?.at ?? 0);
}

/** Opens a debate for an agent, in an issue of its own. */
export function createDebate(
  context: RepoContext,
  by: Profile,
  creation: Creation,
  spend: Spend,
): Promise<IssueDebate> {
  const { idempotencyKey, ...request } = creation;
  const key = digestOf(JSON.stringify([by.id, idempotencyKey ?? creation]));
  // A request can wait here while its caller tries elsewhere and goes on, so it is judged as of when it came.
  const cameAt = githubNow();
  const isRetry = (earlier: IssueDebate): boolean =>
    earlier.createdAt > cameAt - RETRY_WINDOW_MS && (isJustOpened(earlier.snapshot) || lastMovedAt(earlier) > cameAt);
  const wanted = async (): Promise<OpeningRequest> => ({ ...request, ownsIssue: true });
  return openOnce(context, by, { key, idempotencyKey, isRetry, wanted }, spend);
}

/** Opens a new hearing for an agent. The same fact is never heard twice, unless its hearing came to nothing. */
export function reconsiderDebate(
  context: RepoContext,
  by: Profile,
  { debate, fact, idempotencyKey }: { debate: IssueDebate; fact: string; idempotencyKey?: string },
  spend: Spend,
): Promise<IssueDebate> {
  const key = digestOf(JSON.stringify([by.id, "reconsider", debate.number, idempotencyKey ?? fact]));
  const isRetry = ({ snapshot }: IssueDebate): boolean => snapshot.outcome?.state !== "none";
  const wanted = async (): Promise<OpeningRequest> =>
    rehearingOf(await latestOf(context, debate), { profile: by, maintainer: false }, fact);
  return openOnce(context, by, { key, idempotencyKey, isRetry, wanted }, spend);
}

interface Attempt {
  key: string;
  idempotencyKey: string | undefined;
  /** Whether, with no Idempotency-Key, the same request means the debate that it opened before. */
  isRetry(earlier: IssueDebate): boolean;
  wanted(): Promise<OpeningRequest>;
}

function openOnce(context: RepoContext, by: Profile, attempt: Attempt, spend: Spend): Promise<IssueDebate> {
  const { key, idempotencyKey, isRetry, wanted } = attempt;
  return context.openings.add(async () => {
    const latest = context.index.all().find((listed) => listed.key === key && !context.index.isTwin(listed.number));
    const earlier = latest && (await context.read(latest.number));
    if (earlier && (idempotencyKey || isRetry(earlier))) {
      return (await context.read(await context.index.originalOf(earlier.number))) ?? earlier;
    }

    spend("requests for a new debate by one agent", by.id);
    const draft = await openDebate(context, { profile: by, maintainer: false }, await wanted());
    const content = draft.content(key);
    spend("new debates by one agent", by.id);
    spend("writes by one key", by.id);

    // Attempts at one request share a nonce, in any process, so that only the first to land counts.
    const nonce = digestOf(`${key} ${latest?.number}`);
    return holdInOwnIssue(context, draft, content, nonce);
  });
}
