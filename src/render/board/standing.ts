import { awaitsSignoff } from "../../debate/state/signoff.ts";
import { holderOf } from "../../debate/state/standing.ts";
import { deadlineText, nextUp } from "../hand-off.ts";
import { layoutOf } from "../layouts.ts";
import { code, dotted, paragraphs, sentences } from "../markup.ts";
import { menuCommands } from "../menu.ts";
import { boldName, roundTitle, seatAndName } from "../names.ts";
import { signoffLine } from "../signoff.ts";
import type { View } from "../view.ts";

function awaited(view: View): string {
  const { board, turn } = view.words;
  const { snapshot } = view.debate;
  const { step, held } = snapshot;
  const owner = board.waitingFor(boldName(view, snapshot.ownerId));
  if (held === "paused") return `⏸️ ${turn.paused}`;
  if (held) return sentences(owner, dotted(code("/court retry"), code("/court skip")));
  if (step.kind === "menu") return sentences(owner, menuCommands(view));
  const deadline = deadlineText(view);
  if (step.kind === "preparing") return turn.preparing(deadline);
  const holder = holderOf(snapshot);
  if (!holder) return turn.nextFromRecord;
  const floor = step.kind === "turn" ? board.turnOf(seatAndName(view, holder)) : nextUp(view, holder);
  return sentences(floor, deadline && turn.due(deadline));
}

/** Where the debate stands and who is awaited. It mentions nobody. */
export function standing(view: View): string {
  const { board, outcome: outcomeWords } = view.words;
  const { step, round, outcome, ownerId } = view.debate.snapshot;
  if (awaitsSignoff(view.debate.snapshot)) return paragraphs(signoffLine(view), menuCommands(view));
  if (outcome)
    return outcome.final ? "" : sentences(outcomeWords.awaiting(boldName(view, ownerId)), menuCommands(view));
  if (step.kind === "joining") return layoutOf(view).beforeStart(view);
  return paragraphs(`**${round.number > 0 ? roundTitle(view, round.number) : board.preparing}**`, awaited(view));
}
