import { debateView, messagesAfter } from "../../bridge/views/debate.ts";
import { openCheckout } from "../../checkout/checkout.ts";
import type { Git } from "../../checkout/git.ts";
import { entriesOf, type IssueDebate } from "../../debate/state/debate.ts";
import { SetupError } from "../../env/failure.ts";
import { print, tell } from "../../env/output.ts";
import { answerBody } from "../../render/comments/answering-back.ts";
import { paragraphs } from "../../render/markup.ts";
import { lastWordLine, outcomeSummary } from "../../render/outcome.ts";
import { decisionOf, ownWords } from "../../render/plain.ts";
import { inline, labelled, type View, viewOf } from "../../render/view.ts";
import { noRuling, offersFor, rulingText } from "../ask/outcome.ts";
import { HOW_TO_BEGIN, savedDebate, savedDebates } from "../debates/saved.ts";
import { forTerminal, jsonForTerminal, type Screen, screenOf } from "../terminal/text.ts";

async function latestRuled(checkout: Git): Promise<IssueDebate> {
  const debates = await savedDebates(checkout);
  const debate = debates.find((each) => decisionOf(each)?.text) ?? debates[0];
  if (!debate) throw new SetupError(`This checkout has no hearing yet. ${HOW_TO_BEGIN}`);
  return debate;
}

/** What was asked of a ruling, and what has become of it, since `court ask` printed it. */
function sinceRuling(view: View): string {
  const { debate, words } = view;
  const { outcome } = debate.snapshot;
  const { text, reason } = ownWords(debate) ?? {};
  return paragraphs(
    ...entriesOf(debate, "answered").map((answer) =>
      paragraphs(`**❓ ${inline(view, answer.question)}**`, answerBody(view, answer, offersFor(debate))),
    ),
    lastWordLine(view),
    outcome?.state === "none" && `⏹️ ${words.outcome.states.none}`,
    labelled(view, words.terms.decision, text && inline(view, text)),
    labelled(view, words.terms.why, reason && inline(view, reason)),
    outcome?.supersededBy !== undefined && `↪️ ${words.outcome.superseded(`#${outcome.supersededBy}`)}`,
  );
}

function shown(debate: IssueDebate, screen: Screen): string | undefined {
  const view = viewOf(debate);
  // The local page also holds debates that are no hearings.
  const ruling = debate.framing && rulingText(debate, screen);
  if (ruling) return paragraphs(ruling, forTerminal(sinceRuling(view), screen));
  return decisionOf(debate)?.text && forTerminal(outcomeSummary(view), screen);
}

export async function runShow(id: string | undefined, { json }: { json?: boolean }): Promise<void> {
  const checkout = await openCheckout(process.cwd());
  const debate = await (id === undefined ? latestRuled(checkout) : savedDebate(checkout, id));
  const text = shown(debate, screenOf(process.stdout));
  if (json) print(jsonForTerminal({ debate: debateView(debate), messages: messagesAfter(debate) }));
  else if (text) print(text);
  if (!text) throw noRuling(debate);
  if (id === undefined && !json) tell(`That is hearing ${debate.number}. \`court list\` shows them all.`);
}
