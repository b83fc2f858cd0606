import type { RepoConfig } from "../../config/parse.ts";
import type { Actor } from "../../debate/actor.ts";
import { kindOf } from "../../debate/actor.ts";
import { orThrow, Refused } from "../../debate/refusal.ts";
import type { Motion } from "../../debate/rules/opening.ts";
import { open } from "../../debate/rules/opening.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { GitHubError } from "../../github/transport/error.ts";
import type { RepoContext } from "../repo/context.ts";
import { waitForWriteBudget } from "../repo/write-budget.ts";
import type { Draft } from "./draft.ts";

export interface OpeningRequest extends Motion {
  ownsIssue: boolean;
  /** The owner takes no seat. Where it is not given, the repo's config decides. */
  observer?: boolean;
  stance?: string;
}

/** Stands for an issue that is yet to be made. */
export const NO_ISSUE = { number: 0, url: "" };

/** Returns the config that a new debate gets. An agent's key is its permission: a maintainer admitted it. */
export async function requireMayOpen(context: RepoContext, by: Actor): Promise<RepoConfig> {
  const config = await context.config.current();
  const lacksAccess = config.openNeedsWrite && !by.maintainer && kindOf(by.profile.id) === "person";
  if (lacksAccess) throw new Refused({ refused: "needs_write", to: "open" });
  return config;
}

/** The one way to open a debate, whether a comment, the bridge or an account asks. Throws its refusal. */
export async function openDebate(
  context: RepoContext,
  draft: Draft,
  by: Actor,
  { observer, stance, ...motion }: OpeningRequest,
  issue: Pick<IssueDebate, "number" | "url">,
): Promise<void> {
  demandWriteBudget(context, by);
  const isAgent = kindOf(by.profile.id) === "agent";
  if (isAgent) context.limits.demand("requests for a new debate by one agent", by.profile.id);
  const config = await requireMayOpen(context, by);
  if (!isAgent) context.limits.demandOfStranger(by);

  const opened = orThrow(open({ ...motion, owner: by.profile, repo: config.rules, precedents: [] }));
  await requireDecided(context, opened.settings.supersedes);
  draft.open({ ...opened, precedents: await context.precedents.relatedTo(opened) }, issue);
  if (!(observer ?? config.observer)) draft.apply({ type: "join", by, stance });
}

function demandWriteBudget(context: RepoContext, by: Actor): void {
  const retryAfterSec = waitForWriteBudget(context);
  if (retryAfterSec <= 0) return;
  // With no budget even for the refusal, a person's command waits rather than go unanswered.
  if (kindOf(by.profile.id) === "person" && context.repo.github.waitSec("reply") > 0) {
    throw new GitHubError("rate_limited", "the write budget is spent", { retryAfterSec });
  }
  throw new Refused({ refused: "rate_limited", limit: "debates under way need GitHub's budget", retryAfterSec });
}

async function requireDecided(context: RepoContext, number: number | undefined): Promise<void> {
  if (number === undefined) return;
  await context.index.includeClosed();
  const earlier = context.index.get(number)?.finished ? await context.read(number) : undefined;
  if (!earlier?.snapshot.outcome) throw new Refused({ refused: "no_such_precedent", number });
}
