import { supportingRuling } from "../debate/methods/ruling-weight.ts";
import { bearingOf } from "../debate/rules/answering-back.ts";
import { isSameOption } from "../debate/rules/options.ts";
import type { IssueDebate } from "../debate/state/debate.ts";
import { isDecided } from "../debate/state/standing.ts";
import { sourceLink } from "./evidence.ts";
import { code, sentences } from "./markup.ts";
import { ownWords } from "./plain.ts";
import { inline, type View } from "./view.ts";

/** That a new hearing cannot replace the earlier decision, and the command that can. Empty for any other debate. */
export function onlyLinked(view: View): string {
  const { answering, terms } = view.words;
  const { earlier, snapshot } = view.debate;
  if (!earlier || !snapshot.follows || snapshot.follows.replaces) return "";
  // Away from its checkout an earlier hearing has no address, and its number would name some other issue.
  if (!earlier.url) return answering.onlyLinked(inline(view, earlier.decision, 100));
  const { number } = snapshot.follows;
  const propose = inline(view, `\`/court propose supersedes=${number ?? earlier.url} DECISION\``);
  return sentences(
    answering.onlyLinked(sourceLink(view, number ? `#${number}` : terms.record, earlier.url)),
    number && earlier.openSince !== undefined
      ? answering.toOverride(code(`/court override #${number} DECISION because REASON`), propose)
      : answering.toSupersede(propose),
  );
}

function upholdsEarlier(debate: IssueDebate): boolean {
  const own = ownWords(debate);
  if (own) return isSameOption(own.text ?? "", debate.earlier?.option ?? debate.earlier?.decision ?? "");
  const ruling = supportingRuling(debate);
  return ruling !== undefined && bearingOf(debate, ruling.findings) === "upholds";
}

/** As `onlyLinked`, once the hearing is final with another answer, so that two decisions contradict each other. */
export function contradiction(view: View): string {
  const { debate } = view;
  const warning = isDecided(debate.snapshot) && onlyLinked(view);
  return warning && !upholdsEarlier(debate) ? `⚠️ ${warning}` : "";
}
