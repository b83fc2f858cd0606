import { debateView } from "../../bridge/views/debate.ts";
import { openCheckout } from "../../checkout/checkout.ts";
import { type IssueDebate, memberOf, questionOf } from "../../debate/state/debate.ts";
import { print, tell } from "../../env/output.ts";
import { dayOf, sentences } from "../../render/markup.ts";
import { decisionOf } from "../../render/plain.ts";
import { cleanLine, shorten } from "../../text/clean.ts";
import { HOW_TO_BEGIN, savedDebates } from "../debates/saved.ts";
import { jsonForTerminal, screenOf } from "../terminal/text.ts";

const LONGEST_LINE = 300;
const SHORTEST_LINE = 40;

function folded(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

function holdsAll(debate: IssueDebate, words: string[]): boolean {
  const options = debate.snapshot.seats.map(({ id }) => memberOf(debate, id).stance);
  const texts = [debate.question, questionOf(debate), debate.description, decisionOf(debate)?.text, ...options];
  const text = folded(texts.join("\n"));
  return words.every((word) => text.includes(folded(word)));
}

function answerOf(debate: IssueDebate): string {
  const decision = decisionOf(debate);
  if (!decision) return "(no ruling yet)";
  if (decision.state === "none") return "(no decision)";
  const successor = debate.snapshot.outcome?.supersededBy;
  const standing = successor ? `superseded by ${successor}` : decision.state !== "proposed" && decision.state;
  return sentences(standing && `(${standing})`, decision.text);
}

function rows(debates: IssueDebate[], width: number): string[] {
  const digits = String(debates[0]?.number).length;
  return debates.map((debate) => {
    const lead = `${String(debate.number).padStart(digits)}  ${dayOf(debate.createdAt)}  `;
    const room = Math.max(SHORTEST_LINE, Math.min(LONGEST_LINE, width - lead.length));
    const [question, answer] = [debate.question, answerOf(debate)].map((text) => shorten(cleanLine(text), room));
    return `${lead}${question}\n${" ".repeat(lead.length)}${answer}`;
  });
}

export async function runList(typed: string, { json }: { json?: boolean }): Promise<void> {
  const all = await savedDebates(await openCheckout(process.cwd()));
  const words = typed.match(/\S+/g) ?? [];
  const debates = all.filter((debate) => holdsAll(debate, words));
  if (json) print(jsonForTerminal({ debates: debates.map(debateView) }));
  else if (debates.length > 0) print(rows(debates, screenOf(process.stdout).width).join("\n"));
  else if (all.length > 0) tell("No hearing has all of those words. `court list` alone shows every one.");
  else tell(`This checkout has no hearing yet. ${HOW_TO_BEGIN}`);
}
