import { nextStepFor } from "../../checkout/next-step.ts";
import type { Refusal } from "../../debate/refusal.ts";
import { entriesOf, type IssueDebate } from "../../debate/state/debate.ts";
import { runsOf } from "../../debate/state/runs.ts";
import { SetupError } from "../../env/failure.ts";
import { adviceIn, type ModelOffer } from "../../models/transport/offer.ts";
import { type Offers, offerLines } from "../../render/comments/answering-back.ts";
import { hearingRuling } from "../../render/comments/hearing.ts";
import { explain } from "../../render/explain.ts";
import { en } from "../../render/languages/en.ts";
import { joined, paragraphs, sentences } from "../../render/markup.ts";
import { fit, VISIBLE_LIMIT, viewOf } from "../../render/view.ts";
import { counted } from "../../text/fitting.ts";
import { forTerminal, type Screen } from "../terminal/text.ts";

export const STOPPED = "Stopped before the ruling.";

export function offersFor(debate: IssueDebate): Offers {
  const { number } = debate;
  // Without the flag, a ruling that rests on a run would be replaced by one that could run nothing.
  const run = runsOf(debate).length > 0 ? " --run" : "";
  return {
    ask: `court ask --about ${number} "QUESTION"`,
    reconsider: `court ask${run} --reconsider ${number} "NEW FACT"`,
  };
}

/** The ruling's own comment, so that the terminal and the page say the same. Undefined where there is no ruling. */
export function rulingText(debate: IssueDebate, screen: Screen): string | undefined {
  const [ruling] = entriesOf(debate, "ruled");
  if (!ruling) return undefined;
  return forTerminal(
    fit(VISIBLE_LIMIT, (room) => {
      const view = viewOf(debate, { room, now: ruling.at });
      return paragraphs(hearingRuling(view, ruling), offerLines(view, offersFor(debate)));
    }),
    screen,
  );
}

export function whatNext({ number }: IssueDebate): string {
  return `\`court show ${number}\` prints this again, and \`court publish ${number}\` takes it to your team.`;
}

/** The API's wording, except where that addresses an agent, or names a field that is a flag here. */
export function whyRefused(refusal: Refusal): string {
  if (refusal.refused === "bad_config") {
    const { file, line, key, fix } = refusal;
    return `${joined(", key ", line ? `${file}:${line}` : file, key)}: ${fix} Then commit the file.`;
  }
  if (refusal.refused === "no_new_fact") {
    return 'There is no new fact. Say what the hearing did not know, as in `court ask --reconsider 1 "Our uploads take 20 minutes"`.';
  }
  if (refusal.refused === "over_budget") {
    return `A hearing needs about ${en.number(refusal.needed)} tokens, and ${refusal.variable} leaves ${en.number(refusal.left)}. Raise it.`;
  }
  return explain(refusal).error.replace(/^description/, "--context");
}

/** One line, with the fix. */
export function whyNoRuling(debate: IssueDebate, offer?: ModelOffer): string {
  const [ended] = entriesOf(debate, "ended");
  const failed = entriesOf(debate, "model_failed").at(-1);
  if (ended?.reason === "exit" && !(failed?.holds && failed.seq === ended.seq - 1)) return STOPPED;
  if (ended?.reason === "stale") return "It stood still for too long, and was ended. Ask again.";
  if (ended?.needs) {
    return `${en.hearing.needs(ended.needs)} Ask again with that in --context, or name the choices with --option.`;
  }
  if (failed) return adviceIn(offer, failed.failure);
  return "The hearing ended with no ruling. `court local --checkout` shows how far it came.";
}

/** What is kept of a hearing that waits for its model, and the command that goes on with it. */
export function howToRetry(debate: IssueDebate, { model = [], run }: { model?: string[]; run?: boolean } = {}): string {
  const { length } = entriesOf(debate, "argued");
  const kept = length > 0 ? counted(length, "argument") : debate.framing ? "options" : "question";
  const flags = [...model.map((name) => ` --model ${shellWord(name)}`), run ? " --run" : ""].join("");
  return `Hearing ${debate.number} is saved with its ${kept}. To go on from there, run \`court ask --retry ${debate.number}${flags}\`.`;
}

function shellWord(text: string): string {
  return /^[\w./:@,=+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

export function noRuling(debate: IssueDebate): SetupError {
  const { number, snapshot } = debate;
  const why = (snapshot.outcome || snapshot.held === "model_failed") && whyNoRuling(debate);
  return new SetupError(sentences(`Hearing ${number} has no ruling.`, why, nextStepFor(debate)));
}
