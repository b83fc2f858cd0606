import type { Actor } from "../../debate/actor.ts";
import { couldOverride } from "../../debate/decide.ts";
import type { DebateEvent, EarlierDecision } from "../../debate/events.ts";
import { groundsOf } from "../../debate/grounds.ts";
import { CHARACTERS } from "../../debate/limits.ts";
import { supportingRuling } from "../../debate/methods/ruling-weight.ts";
import { Refused } from "../../debate/refusal.ts";
import { carryConcerns, checkFact, checkRehearing, hasRuling } from "../../debate/rules/answering-back.ts";
import { checkOptions, isSameOption, optionsOf } from "../../debate/rules/options.ts";
import { type IssueDebate, memberOf, questionOf, verdictOf, winnerOf } from "../../debate/state/debate.ts";
import { isDecided } from "../../debate/state/standing.ts";
import { tolerate } from "../../github/transport/error.ts";
import { decisionOf, ownWords } from "../../render/plain.ts";
import { IssueThread } from "../../store/issue-thread.ts";
import { shorten } from "../../text/clean.ts";
import type { RepoContext } from "../repo/context.ts";
import type { OpeningRequest } from "./open-debate.ts";

/** What the new hearing's record keeps of the earlier decision. */
const KEPT = { decision: 2_000, reason: 600, reasons: 6, evidence: 8 };
const MOST_SUCCESSORS = 10;

/** The debate itself, or whatever has taken its place. */
export async function latestOf(context: RepoContext, debate: IssueDebate): Promise<IssueDebate> {
  let latest = debate;
  for (let steps = 0; steps < MOST_SUCCESSORS; steps += 1) {
    const number = latest.snapshot.outcome?.supersededBy;
    const next = number ? await context.read(number) : undefined;
    if (!next || !hasRuling(next)) break;
    latest = next;
  }
  return latest;
}

function summaryOf(debate: IssueDebate): EarlierDecision {
  const own = ownWords(debate);
  const verdict = verdictOf(debate);
  const ruling = supportingRuling(debate) ?? (verdict?.type === "ruled" ? verdict : undefined);
  const winner = winnerOf(debate);
  const grounds = ruling ? groundsOf(debate, ruling.findings) : [];
  const reasons = own ? (own.reason ? [{ text: own.reason, evidence: [] }] : []) : grounds;
  return {
    url: debate.url,
    decision: shorten(decisionOf(debate)?.text ?? ruling?.text ?? "", KEPT.decision),
    option: own
      ? optionsOf(debate).find((option) => option && isSameOption(option, own.text ?? ""))
      : winner && memberOf(debate, winner).stance,
    reasons: reasons.slice(0, KEPT.reasons).map(({ text, evidence }) => ({
      text: shorten(text, KEPT.reason),
      evidence: evidence.slice(0, KEPT.evidence).map(({ cited }) => cited),
    })),
    openSince: debate.snapshot.outcome?.final ? undefined : (debate.earlier?.openSince ?? debate.createdAt),
  };
}

/** What a new hearing of this debate supersedes. If its ruling is only proposed, the decision before it still stands. */
function decisionToSupersede({ number, snapshot }: IssueDebate): number | string | undefined {
  const { supersedes, supersedesRecord } = snapshot.settings;
  if (isDecided(snapshot)) return number;
  return snapshot.outcome?.final ? undefined : (supersedesRecord ?? supersedes ?? number);
}

/** What opens a new hearing of `debate`, on the same question and options. Throws its refusal. */
export function rehearingOf(
  debate: IssueDebate,
  by: Actor,
  fact: string,
  replaces = couldOverride(debate, by),
): OpeningRequest {
  const refusal = checkRehearing(debate, fact);
  if (refusal) throw new Refused(refusal);
  const { settings, code } = debate.snapshot;
  const options = checkOptions(optionsOf(debate)) ? undefined : optionsOf(debate);
  const earlier = summaryOf(debate);
  return {
    question: questionOf(debate),
    description: shorten(`${fact}\n\n${debate.description}`.trim(), CHARACTERS.description),
    options,
    settings: {
      format: "hearing",
      language: settings.language,
      style: settings.style,
      supersedes: replaces ? decisionToSupersede(debate) : undefined,
    },
    follows: { number: debate.number, replaces },
    earlier: { ...earlier, option: options && earlier.option },
    pull: code?.pull,
    ownsIssue: true,
  };
}

/** As `rehearingOf`, for a decision record that people wrote. It has no options, so the moderator finds them. */
export async function rehearingOfRecord(
  context: RepoContext,
  path: string,
  by: Actor,
  fact: string,
): Promise<OpeningRequest> {
  const refusal = checkFact(fact);
  if (refusal) throw new Refused(refusal);
  const { title, url, decision, reasons } = await context.precedents.recordAt(path);
  const { deciders = [] } = (await context.config.rulesOf(await context.config.current())).signoff ?? {};
  const replaces = deciders.length > 0 ? deciders.some(({ id }) => id === by.profile.id) : by.maintainer;
  return {
    question: title,
    description: `${fact}\n\n${url}`,
    settings: { format: "hearing", supersedes: replaces ? path : undefined },
    follows: { replaces },
    earlier: { url, decision, reasons: reasons ? [{ text: reasons, evidence: [] }] : [] },
    ownsIssue: true,
  };
}

/** The open concerns of the ruling that this hearing replaces, less those that it has taken over. */
export async function concernsToCarry(context: RepoContext, debate: IssueDebate): Promise<DebateEvent[]> {
  const { number, replaces } = debate.snapshot.follows ?? {};
  if (!number || !replaces) return [];
  // From GitHub, since another clerk may have recorded a concern that this one has not heard of.
  const earlier = await tolerate(IssueThread.load(context.store, number), "not_found", "gone");
  return earlier?.debate ? carryConcerns(earlier.debate, debate) : [];
}
