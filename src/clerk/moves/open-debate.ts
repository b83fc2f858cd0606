import type { RepoConfig } from "../../config/parse.ts";
import { type Actor, kindOf } from "../../debate/actor.ts";
import { type Anchor, anchorsAmong } from "../../debate/anchors.ts";
import type { EventOf } from "../../debate/events.ts";
import { initialState } from "../../debate/evolve.ts";
import { FORMATS, type Format, type FormatName } from "../../debate/formats.ts";
import type { Command } from "../../debate/moves.ts";
import { orThrow, Refused } from "../../debate/refusal.ts";
import { propose } from "../../debate/rules/last-word.ts";
import { formatAskedFor, type Motion, open } from "../../debate/rules/opening.ts";
import type { SourceIssue } from "../../debate/state/snapshot.ts";
import { findReferences } from "../../evidence/citations/references.ts";
import { DISCUSSION } from "../../evidence/discussion.ts";
import type { Issue } from "../../github/shapes.ts";
import { githubNow } from "../../github/transport/clock.ts";
import { GitHubError } from "../../github/transport/error.ts";
import { quoteTitle } from "../../markdown/quote-inline.ts";
import { sizeOfExhibits, USUAL_ANSWER_TOKENS } from "../../models/cost.ts";
import type { RepoContext } from "../repo/context.ts";
import { waitForWriteBudget } from "../repo/write-budget.ts";
import { asPosted } from "./as-posted.ts";
import { Draft } from "./draft.ts";
import { houseModerator } from "./prepare.ts";

const CHARACTERS_PER_TOKEN = 3;

export interface OpeningRequest extends Motion {
  ownsIssue: boolean;
  /** The owner takes no seat. Where it is not given, the repo's config decides. */
  observer?: boolean;
  stance?: string;
  /** The pull request that it is about, unless it is asked for in another. */
  pull?: number;
}

/** The issue that a debate is asked for in. */
export interface Place {
  issue: Pick<Issue, "number" | "url" | "title" | "isPull">;
  /** A hearing would bury what is there, so it is held in an issue of its own. */
  isBusy: boolean;
  /** The length of what people have written there. */
  discussion: number;
}

interface Beginning {
  context: RepoContext;
  by: Actor;
  request: OpeningRequest;
  opened: EventOf<"opened">;
  place: Place | undefined;
}

/** How a debate that has just been asked for gets under way. */
interface Start {
  /** Throws its refusal. */
  check?(request: OpeningRequest, format: FormatName): void;
  /** The issue that it is held beside, if it is not held there. */
  sourceOf?(place: Place): SourceIssue | undefined;
  firstMove(beginning: Beginning): Promise<Command | undefined>;
}

const STARTS: Record<Format["startKind"], Start> = {
  owner: {
    firstMove: async ({ by, request: { proposal, observer, stance } }) =>
      proposal || observer ? undefined : { type: "join", by, stance },
  },
  framing: {
    check({ stance }, format) {
      if (stance) throw new Refused({ refused: "fixed_by_format", field: "stance", format });
    },
    sourceOf: ({ isBusy, issue }) => (isBusy ? { number: issue.number, isPull: issue.isPull } : undefined),
    firstMove: async (beginning) => (beginning.context.isClerk ? prepareHearing(beginning) : undefined),
  },
};

/** Returns the config that a new debate gets. An agent's key is its permission: a maintainer admitted it. */
export async function requireMayOpen(
  context: RepoContext,
  by: Actor,
  { proposal }: Partial<Motion> = {},
): Promise<RepoConfig> {
  const config = await context.config.current();
  const lacksAccess = config.openNeedsWrite && !by.maintainer && kindOf(by.profile.id) === "person";
  const proposesAsDecider = proposal && config.signoff?.logins.includes(by.profile.login?.toLowerCase() ?? "");
  if (lacksAccess && !proposesAsDecider) throw new Refused({ refused: "needs_write", to: "open" });
  return config;
}

/**
 * The one way to open a debate, whether a comment, the bridge or an account asks. With no `place`, or for a hearing beside
 * a busy one, the draft is for an issue that is yet to be made. Throws its refusal.
 */
export async function openDebate(
  context: RepoContext,
  by: Actor,
  typed: OpeningRequest,
  place?: Place,
): Promise<Draft> {
  const request = await asPosted(typed);
  const { observer, stance: _, pull: __, ...motion } = request;
  demandWriteBudget(context, by);
  const isAgent = kindOf(by.profile.id) === "agent";
  const config = await requireMayOpen(context, by, motion);
  if (!isAgent) context.limits.demandOfStranger(by);

  const format = formatAskedFor(motion, config.rules);
  const start = STARTS[FORMATS[format].startKind];
  start.check?.(request, format);
  const source = place && start.sourceOf?.(place);
  const opener = { owner: by.profile, byStranger: !isAgent && !by.maintainer ? true : undefined };
  const asked = orThrow(
    open({
      ...motion,
      ...opener,
      source,
      ownsIssue: motion.ownsIssue || source !== undefined,
      repo: { ...(await context.config.rulesOf(config)), noModel: context.models ? undefined : true },
      precedents: [],
    }),
  );
  const opened = { ...asked, settings: await context.precedents.resolveSuperseded(asked.settings) };

  const [firstMove, precedents] = await Promise.all([
    start.firstMove({ context, by, request: { ...request, observer: observer ?? config.observer }, opened, place }),
    context.precedents.relatedTo(opened),
  ]);
  const issue = (!source && place?.issue) || { number: 0, url: "", title: quoteTitle(motion.question) };
  const draft = new Draft(undefined).open({ ...opened, precedents }, issue);
  if (firstMove) draft.apply(firstMove);
  if (motion.proposal) {
    const cites = await linesCitedIn(context, by, `${motion.proposal.text}\n${motion.proposal.reason ?? ""}`, place);
    draft.add([{ ...propose(draft.requireDebate(), { ...motion.proposal, by }, githubNow()), cites }]);
  }
  return draft;
}

/** Line numbers mean nothing later without the commit that they were counted in. */
async function linesCitedIn(
  context: RepoContext,
  by: Actor,
  text: string,
  place?: Place,
): Promise<Anchor[] | undefined> {
  if (!findReferences(text).some((reference) => reference.kind === "file" && reference.lines)) return undefined;
  const issue = place?.issue ?? { number: 0, isPull: false };
  const { exhibits } = await context.evidence.pin({ issue, ownerHasAccess: kindOf(by.profile.id) === "person" }, text);
  return anchorsAmong(exhibits);
}

/** Pins a hearing's code, reserves its tokens and seats its moderator, unless there is no model or no budget to hold it. */
async function prepareHearing({ context, opened, place, request: { pull } }: Beginning): Promise<Command> {
  const { models, evidence, repo } = context;
  const { owner, description } = opened;
  const moderator = await houseModerator(context);
  if (!models || !moderator) throw new Refused({ refused: "no_model" });
  const askedIn = place?.issue ?? { number: 0, isPull: false };
  const issue = pull && !askedIn.isPull ? { number: pull, isPull: true } : askedIn;
  const where = { issue, ownerHasAccess: kindOf(owner.id) === "person" };
  const [pinned] = await Promise.all([evidence.pin(where, description), models.budget.recall(context)]);

  const size = {
    exhibits: sizeOfExhibits(await evidence.read(pinned.exhibits)),
    discussion: Math.min(place?.discussion ?? 0, DISCUSSION.whole) / CHARACTERS_PER_TOKEN,
    answer: Math.min(USUAL_ANSWER_TOKENS, models.offer.maxOutputTokens ?? USUAL_ANSWER_TOKENS),
  };
  models.budget.admit(repo.fullName, askedIn.number, initialState(opened, { commentId: 0, at: githubNow() }), size);
  return { type: "convene", moderator, ...pinned };
}

export function demandWriteBudget(context: RepoContext, by: Actor): void {
  const retryAfterSec = waitForWriteBudget(context);
  if (retryAfterSec <= 0) return;
  // With no budget even for the refusal, a person's command waits rather than go unanswered.
  if (kindOf(by.profile.id) === "person" && context.repo.github.waitSec("reply") > 0) {
    throw new GitHubError("rate_limited", "the write budget is spent", { retryAfterSec });
  }
  throw new Refused({ refused: "rate_limited", limit: "debates under way need GitHub's budget", retryAfterSec });
}
