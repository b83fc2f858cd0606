import { kindOf } from "../actor.ts";
import { type Debate, type EntryOf, memberOf, verdictOf } from "../state/debate.ts";

/**
 * The ruling whose reasons and conditions stand with the decision. Where votes decide, Court's own model is asked
 * only to explain them, but any other moderator may well argue for what lost.
 */
export function supportingRuling(debate: Debate): EntryOf<"ruled"> | undefined {
  const verdict = verdictOf(debate);
  if (verdict?.type !== "ruled") return undefined;
  return !verdict.votesStand || kindOf(verdict.speakerId) === "house" ? verdict : undefined;
}

/** The ruling whose words are the decision. Where votes decide, only Court's own model's, and only if the winner has no stance. */
export function decidingRuling(debate: Debate): EntryOf<"ruled"> | undefined {
  const ruling = supportingRuling(debate);
  if (!ruling?.votesStand) return ruling;
  const { winnerId } = ruling.findings;
  return winnerId && !memberOf(debate, winnerId).stance ? ruling : undefined;
}
