import { debateView, messageView } from "../../bridge/views/debate.ts";
import { askAboutHearing } from "../../checkout/answering-back.ts";
import type { Borrowed } from "../../checkout/debates.ts";
import type { Hearing } from "../../checkout/hearing.ts";
import type { HouseModels } from "../../clerk/repo/context.ts";
import { Refused } from "../../debate/refusal.ts";
import { SetupError } from "../../env/failure.ts";
import { print, tell } from "../../env/output.ts";
import { adviceIn } from "../../models/transport/offer.ts";
import { answerBody } from "../../render/comments/answering-back.ts";
import { fit, VISIBLE_LIMIT, viewOf } from "../../render/view.ts";
import { cleanText, shorten } from "../../text/clean.ts";
import { forTerminal, jsonForTerminal, screenOf } from "../terminal/text.ts";
import { isPiped } from "./given.ts";
import { offersFor, whyRefused } from "./outcome.ts";

const LINE_LENGTH = 200;

interface Asking extends Pick<Hearing, "log" | "signal"> {
  models: HouseModels;
  json: boolean | undefined;
}

/** Prints the moderator's answer to a question about an earlier hearing. Throws one line with the fix. */
export async function printAnswer(place: Borrowed, id: string, typed: string, asking: Asking): Promise<void> {
  const question = cleanText(typed);
  if (!question)
    throw new SetupError('There is no question. Add one, as in `court ask --about 1 "Why not a library?"`.');
  if (isPiped()) tell("Warning: --about does not read standard input. To have it heard, use --reconsider.");
  const onLookUp = (_: string, actions: string[]): void => {
    for (const action of actions) tell(shorten(`Moderator ${action}`, LINE_LENGTH));
  };
  const models = { ...asking.models, onLookUp };
  const { debate, entry } = await askAboutHearing(place, id, question, { ...asking, models }).catch(
    (error: unknown) => {
      throw error instanceof Refused ? new SetupError(whyRefused(error.refusal)) : error;
    },
  );
  if (entry?.type === "answer_failed") throw new SetupError(adviceIn(models.offer, entry.failure));
  if (entry?.type !== "answered") throw new Error("The receipt for a question has no answer");
  if (asking.json)
    return print(jsonForTerminal({ debate: debateView(debate), messages: [messageView(debate, entry)] }));
  const text = fit(VISIBLE_LIMIT, (room) =>
    answerBody(viewOf(debate, { room, now: entry.at }), entry, offersFor(debate)),
  );
  print(forTerminal(text, screenOf(process.stdout)));
}
