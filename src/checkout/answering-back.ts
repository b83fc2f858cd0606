import { randomUUID } from "node:crypto";
import { askAbout } from "../api/local/ask-about.ts";
import { latestOf, rehearingOf } from "../clerk/moves/rehearing.ts";
import type { RepoContext } from "../clerk/repo/context.ts";
import { hasRuling } from "../debate/rules/answering-back.ts";
import type { Entry, IssueDebate } from "../debate/state/debate.ts";
import { SetupError } from "../env/failure.ts";
import { numberInCheckout } from "./debate-id.ts";
import type { Borrowed } from "./debates.ts";
import { clerkAt, type Hearing, type Matter, USER } from "./hearing.ts";
import { howToGoOn, nextStepFor, noSuchHearing } from "./next-step.ts";

async function findRuling(context: RepoContext, { leftOut }: Borrowed, id: string): Promise<IssueDebate> {
  const number = numberInCheckout(id);
  if (!number) throw new SetupError("The id is not valid. Give a hearing's number first, as `court list` shows it.");
  if (leftOut.includes(number)) throw new SetupError(`Hearing ${number} is unfinished. ${howToGoOn(number)}`);
  const debate = await context.read(number);
  if (!debate) throw new SetupError(noSuchHearing(number));
  if (!hasRuling(debate)) throw new SetupError(`Hearing ${number} has no ruling. ${nextStepFor(debate)}`);
  return debate;
}

/**
 * The question, options and earlier ruling with which hearing `id` is held again. A checkout's hearings are its user's
 * own to replace, whoever the repository's deciders are.
 */
export function reconsidering(place: Borrowed, id: string, fact: string): (context: RepoContext) => Promise<Matter> {
  return async (context) =>
    rehearingOf(await latestOf(context, await findRuling(context, place, id)), USER, fact, true);
}

/** Puts one question to the moderator of an earlier hearing. */
export async function askAboutHearing(
  place: Borrowed,
  id: string,
  question: string,
  { models, log, signal }: Pick<Hearing, "models" | "log" | "signal">,
): Promise<{ debate: IssueDebate; entry?: Entry }> {
  const clerk = clerkAt(place, { models, log });
  signal?.addEventListener("abort", () => clerk.context.followUps.abortAll());
  try {
    // Whoever types the same question again wants it answered again.
    return await askAbout(clerk, await findRuling(clerk.context, place, id), USER, question, randomUUID());
  } catch (error) {
    throw signal?.aborted ? new SetupError("Stopped before the answer.") : error;
  } finally {
    await clerk.stop();
  }
}
