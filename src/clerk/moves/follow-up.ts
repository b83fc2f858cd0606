import { type Actor, kindOf, type Profile, withoutPersona } from "../../debate/actor.ts";
import { Refused } from "../../debate/refusal.ts";
import { checkQuestion, type FollowUp } from "../../debate/rules/answering-back.ts";
import { type IssueDebate, memberOf } from "../../debate/state/debate.ts";
import { DISCUSSION, shortenDiscussion } from "../../evidence/discussion.ts";
import { GitHubError } from "../../github/transport/error.ts";
import type { Materials } from "../../models/assignment.ts";
import { USUAL_ANSWER_TOKENS } from "../../models/cost.ts";
import { performFollowUp } from "../../models/house.ts";
import type { HouseModels, RepoContext } from "../repo/context.ts";
import { TokenMeter } from "../repo/token-meter.ts";
import { failureFrom } from "./failure-from.ts";
import { demandWriteBudget, requireMayOpen } from "./open-debate.ts";
import { houseModerator } from "./prepare.ts";

/** A question may spend this share of what a whole hearing could. */
const SHARE = 1 / 2;

export interface Question {
  by: Actor;
  text: string;
  /** The same for every attempt at this question, in any process. */
  request: string;
}

/** Has the moderator answer a question about a ruling, once. The caller records the result. Throws its refusal. */
export async function askModerator(context: RepoContext, debate: IssueDebate, question: Question): Promise<FollowUp> {
  const { by, text, request } = question;
  const refusal = checkQuestion(debate, text);
  if (refusal) throw new Refused(refusal);
  await requireMayOpen(context, by);
  const { moderatorId } = debate.snapshot;
  const isHouse = moderatorId && kindOf(moderatorId) === "house";
  const moderator = isHouse ? memberOf(debate, moderatorId) : await houseModerator(context);
  const { models } = context;
  if (!models || !moderator) throw new Refused({ refused: "no_model" });
  return context.followUps.once(request, async (signal) => {
    demandWriteBudget(context, by);
    if (kindOf(by.profile.id) === "person") context.limits.demandOfStranger(by);
    const followUp = await consult(context, models, debate, { ...question, moderator, signal });
    // The question is then still unanswered, for the next process to take up.
    if (signal.aborted) throw new GitHubError("unavailable", "the clerk is stopping");
    return followUp;
  });
}

/** What may be read depends on a debate's owner and seats. This copy has only the asker, so their access is what counts. */
function asAskedBy(debate: IssueDebate, { profile }: Actor, code: IssueDebate["snapshot"]["code"]): IssueDebate {
  return { ...debate, snapshot: { ...debate.snapshot, code, ownerId: profile.id, seats: [], moderatorId: undefined } };
}

async function consult(
  context: RepoContext,
  { offer, budget, onLookUp }: HouseModels,
  hearing: IssueDebate,
  { by, text, request, moderator, signal }: Question & { moderator: Profile; signal: AbortSignal },
): Promise<FollowUp> {
  const { evidence, repo } = context;
  const { id } = by.profile;
  const isPerson = kindOf(id) === "person";
  const byStranger = isPerson && !by.maintainer ? true : undefined;
  const place = { issue: { number: hearing.number, isPull: false }, code: hearing.snapshot.code };
  const [pinned] = await Promise.all([
    evidence.pin({ ...place, ownerHasAccess: isPerson }, text),
    budget.recall(context),
  ]);
  const named = pinned.exhibits.filter(({ kind, problem }) => kind === "file" && !problem);
  const theirs = asAskedBy({ ...hearing, exhibits: [...hearing.exhibits, ...named] }, by, pinned.code);
  // An agent's key gives no access to a private repository, so the model reads only what the bridge would show that agent.
  const mayRead = isPerson || !(await repo.info()).private;
  const tell = (progress: string[]): void => onLookUp?.(moderator.id, progress);
  const runs = evidence.runsFor(theirs, { id, isStranger: byStranger }, { signal, onRun: (line) => tell([line]) });
  const said = mayRead ? await evidence.discussion(theirs) : [];
  const materials: Materials = {
    exhibits: await evidence.read(theirs.exhibits),
    investigator: await evidence.investigator(theirs, runs),
    cited: mayRead ? await evidence.cited(theirs, said) : [],
    discussion: (room) => shortenDiscussion(said, Math.min(room, DISCUSSION.whole)),
    onLookUp: tell,
  };

  const payer = { repo: repo.fullName, debate: 0, ownerId: id, byStranger };
  const meter: TokenMeter = new TokenMeter(budget, { ...payer, spent: () => meter.settled });
  const share = { tokens: meter.left * SHARE, answer: () => USUAL_ANSWER_TOKENS };
  const job = { debate: hearing, materials, account: meter, tokensLeft: meter.left, share, signal };
  // Tokens have been spent by now, so the work is not simply started again.
  const result = await performFollowUp(offer, job, moderator, text).catch((error: unknown) => {
    context.report(hearing.number, error);
    return { failure: failureFrom(error) };
  });
  const asked = {
    by: withoutPersona(by.profile),
    byStranger,
    request,
    question: text,
    moderator: { id: moderator.id, name: moderator.name },
    tokens: Math.ceil(meter.tokens),
  };
  if ("failure" in result) return { type: "answer_failed", ...asked, failure: meter.withCap(result.failure) };
  const checks = await evidence.check(theirs, moderator.id, result.text, result.read, runs?.made);
  return { type: "answered", ...result, ...asked, speakerId: moderator.id, checks, ...runs?.keptBy(checks) };
}
