import type { DebateEvent, FollowUpEvent } from "../events.ts";
import { isFollowUp } from "../events.ts";
import { CHARACTERS } from "../limits.ts";
import type { Refusal } from "../refusal.ts";
import type { Findings } from "../ruling.ts";
import { type Debate, type EntryOf, type IssueDebate, memberOf, verdictOf } from "../state/debate.ts";
import { concernsOf } from "../state/signoff.ts";
import { isDecided } from "../state/standing.ts";
import { nextPlace } from "./flow.ts";
import { isSameOption } from "./options.ts";
import { checkText } from "./text-limits.ts";

// An outcome is never reopened. A question leaves it alone, and a new hearing is a debate of its own with a link.

/** What came of a question, before it has its place in the transcript. */
export type FollowUp = FollowUpEvent extends infer Each
  ? Each extends FollowUpEvent
    ? Omit<Each, "seq" | "round">
    : never
  : never;

/** Whether there is a ruling or a decision to answer back to. */
export function hasRuling(debate: Debate): boolean {
  const { outcome } = debate.snapshot;
  return outcome !== undefined && (outcome.state !== "none" || verdictOf(debate)?.type === "ruled");
}

export function checkQuestion(debate: Debate, question: string): Refusal | undefined {
  return hasRuling(debate) ? checkText("question", question, CHARACTERS.remark) : { refused: "no_ruling" };
}

export function checkFact(fact: string): Refusal | undefined {
  return /[\p{L}\p{N}]/u.test(fact) ? checkText("text", fact, CHARACTERS.remark) : { refused: "no_new_fact" };
}

export function checkRehearing(debate: Debate, fact: string): Refusal | undefined {
  return hasRuling(debate) ? checkFact(fact) : { refused: "no_ruling" };
}

export function recordFollowUp({ snapshot }: Debate, followUp: FollowUp): DebateEvent[] {
  return [{ ...followUp, ...nextPlace(snapshot) }];
}

export function followUpsOf({ transcript }: Debate): EntryOf<FollowUpEvent["type"]>[] {
  return transcript.filter(isFollowUp);
}

/** The events by which `later`, a new hearing of this debate, supersedes it. None if it does not, or already has. */
export function giveWay({ snapshot: { outcome } }: Debate, later: IssueDebate): DebateEvent[] {
  const { follows, outcome: theirs } = later.snapshot;
  if (!outcome || outcome.supersededBy || !follows?.replaces || !theirs || theirs.state === "none") return [];
  if (!outcome.final) return [{ type: "superseded", by: later.number, replaced: true }];
  const outranks = isDecided(later.snapshot) && (!theirs.unofficial || outcome.unofficial);
  return outranks && outcome.state !== "none" ? [{ type: "superseded", by: later.number }] : [];
}

/** The concerns that are open in `earlier`, and that `later` has yet to take over. Each keeps its author and its date. */
export function carryConcerns(earlier: Debate, later: Debate): DebateEvent[] {
  const raised = later.snapshot.signoff?.raised ?? 0;
  return concernsOf(earlier)
    .filter(({ state, number }) => state === "open" && !later.concerns.some(({ carried }) => carried === number))
    .map(({ by, postedAt, text, review, number: carried }, index) => {
      return { type: "concern_raised", by, postedAt, number: raised + index + 1, text, review, carried };
    });
}

export type Bearing = "upholds" | "changes" | "undecided";

/** Whether a new hearing's ruling upholds the earlier decision. The options say so where they can, and otherwise the judge does. */
export function bearingOf(debate: Debate, { winnerId, upholds, method }: Findings): Bearing | undefined {
  const { earlier } = debate;
  if (!earlier) return undefined;
  if (method?.readings) return "undecided";
  const chosen = winnerId && memberOf(debate, winnerId).stance;
  const isSame = earlier.option ? chosen && isSameOption(chosen, earlier.option) : upholds;
  return isSame ? "upholds" : "changes";
}
