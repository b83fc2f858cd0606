import { methodOf } from "../../debate/methods/table.ts";
import { tally } from "../../debate/methods/tally.ts";
import type { MoveOf } from "../../debate/moves.ts";
import { unarguedSeats } from "../../debate/rules/flow.ts";
import { CONFIDENCE_OF, type Judging } from "../../debate/ruling.ts";
import { type Debate, entriesOf } from "../../debate/state/debate.ts";
import { catalogueFor } from "../../render/languages/catalogue.ts";
import type { Assignment } from "../assignment.ts";
import { trimTo } from "../prose.ts";
import { ModelError } from "../transport/failure.ts";
import { LENGTH } from "./checker.ts";
import { makePass, type Pass } from "./pass.ts";
import { verdictFormOf } from "./verdict-table.ts";

/** One model's rulings: one for each order that it read the debate in. */
type Opinion = Pass[];

const MAX_READINGS = 4;

function judgingOf(passes: Pass[], agreeing: number): Judging {
  return {
    models: [...new Set(passes.map((pass) => pass.model))],
    passes: passes.length,
    agreeing,
    dropped: passes.reduce((sum, pass) => sum + pass.dropped, 0),
    shortened: passes.some((pass) => pass.shortened),
  };
}

function quotesIn({ findings }: Pass): number {
  return findings.claims.filter((claim) => claim.quote).length;
}

function agreeWith({ findings }: Pass, passes: Pass[]): Pass[] {
  return passes.filter((pass) => pass.findings.winnerId === findings.winnerId);
}

function tooClose(debate: Debate, passes: Pass[]): MoveOf<"rule"> {
  const readings = passes
    .filter((pass) => agreeWith(pass, passes)[0] === pass)
    .slice(0, MAX_READINGS)
    .map(({ text, findings }) => ({ winnerId: findings.winnerId, text: trimTo(text, LENGTH.paragraph) }));
  const agreeing = Math.max(...passes.map((pass) => agreeWith(pass, passes).length));
  return {
    type: "rule",
    text: catalogueFor(debate.snapshot.settings.language).verdict.split,
    // One pass's reasons and claims would argue for its winner, so only what describes both sides is kept.
    findings: {
      unresolved: passes[0]?.findings.unresolved,
      sides: passes[0]?.findings.sides,
      confidence: Math.min(CONFIDENCE_OF.low, ...passes.map((pass) => pass.findings.confidence)),
      method: { ...judgingOf(passes, agreeing), readings },
    },
  };
}

/** A model's opinion counts only if it held in every order, and an outcome needs most of the panel. */
function combine(debate: Debate, opinions: Opinion[]): MoveOf<"rule"> {
  const passes = opinions.flat();
  const steady = opinions
    .filter((opinion) => opinion.every((pass) => agreeWith(pass, opinion).length === opinion.length))
    .flat();
  const [lead] = steady
    .filter((pass) => agreeWith(pass, steady).length > passes.length / 2)
    .sort((a, b) => quotesIn(b) - quotesIn(a) || a.dropped - b.dropped);
  if (!lead) return tooClose(debate, passes);

  const agreeing = agreeWith(lead, passes);
  const heard = new Set(entriesOf(debate, "argued").flatMap((entry) => (entry.text ? [entry.speakerId] : [])));
  const contested = heard.size > 1;
  const { winnerId } = lead.findings;
  // One reading can confirm the option that every advocate backs, but is too little to be sure of another.
  const backed = methodOf(debate.snapshot).uncontested(debate.snapshot) ?? winnerId;
  // With no winner, code cannot tell whether the passes decided the same thing.
  const confirmed = agreeing.length === passes.length && winnerId && winnerId === backed;
  const confidence = Math.min(
    ...agreeing.map((pass) => pass.findings.confidence),
    confirmed ? 1 : CONFIDENCE_OF.medium,
    contested && unarguedSeats(debate.snapshot).length === 0 ? 1 : CONFIDENCE_OF.low,
  );
  return {
    type: "rule",
    text: lead.text,
    findings: {
      ...lead.findings,
      winnerId: heard.size >= verdictFormOf(debate.snapshot).fewestHeard ? winnerId : undefined,
      consensus: debate.snapshot.round.agreed || (contested && passes.every((pass) => pass.findings.consensus)),
      confidence,
      method: judgingOf(passes, agreeing.length),
    },
  };
}

async function wordVotes(assignment: Assignment): Promise<MoveOf<"rule">> {
  const { winnerId, standings, votes } = tally(assignment.debate.snapshot);
  const pass = await makePass(assignment, "forward", { winnerId });
  const share = winnerId ? (standings[0]?.count ?? 0) / votes.length : CONFIDENCE_OF.low;
  const confidence = Math.min(pass.findings.confidence, Math.round(share * 100) / 100);
  return { type: "rule", text: pass.text, findings: { ...pass.findings, confidence, method: judgingOf([pass], 1) } };
}

async function opinionOf(assignment: Assignment): Promise<Opinion> {
  const { snapshot } = assignment.debate;
  // Where all argue for one option, no order of reading can favour another.
  if (methodOf(snapshot).uncontested(snapshot)) return [await makePass(assignment, "forward")];
  return verdictFormOf(snapshot).makeBoth(
    () => makePass(assignment, "forward"),
    () => makePass(assignment, "swapped"),
  );
}

/** `colleagues` are the further models of a panel. */
export async function giveVerdict(assignment: Assignment, colleagues: string[]): Promise<MoveOf<"rule">> {
  if (methodOf(assignment.debate.snapshot).seatsVote) return wordVotes(assignment);
  const opinions = [await opinionOf(assignment)];
  for (const model of colleagues) {
    try {
      opinions.push(await opinionOf({ ...assignment, model }));
    } catch (error) {
      // The panel sits without a colleague that fails. The method names only those that ruled.
      if (!(error instanceof ModelError)) throw error;
    }
  }
  return combine(assignment.debate, opinions);
}
