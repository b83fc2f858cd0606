import type { ModelFailure } from "../../src/debate/events.ts";
import { sleep } from "../../src/github/transport/time.ts";
import type { Job, Performance } from "../../src/models/house.ts";
import { tokenRoomOf } from "../../src/models/token-share.ts";

const SMALL = { prompt: 5, answer: 5, least: 5, most: 5 };
const LIFE_SIZE = { prompt: 1_500, least: 1_000, most: 16_000 };
const LEAST_RESULTS = 700;

/**
 * Stands in for `src/models/house.ts`. No two calls give the same text, as with a real model. A call costs ten tokens,
 * unless it is for a hearing on a budget: then it is of life size, and a turn spends all of its share on look-ups.
 */
export async function performWork({ bill, world }, job: Job): Promise<Performance> {
  const { debate, work, account, signal } = job;
  const isHearing = debate.namedOptions !== undefined;
  const budget = isHearing ? world.bills.budget : undefined;
  const size = budget ? { ...LIFE_SIZE, answer: budget.thinks } : SMALL;
  const caller = { tokens: 0 };

  const request = async (prompt: number): Promise<ModelFailure | undefined> => {
    const reserved = await account.reserve(prompt, { min: size.least, max: size.most });
    if (!reserved) return { reason: "budget" };
    const isDown = isHearing && world.modelIsDown;
    // The prompt is billed once it is sent, and the answer only if the call is not aborted.
    const pay = (tokens: number) => (signal.aborted || isDown ? 0 : (bill(debate.number, tokens) ?? tokens));
    const sent = pay(prompt);
    await Promise.race([
      sleep(500 + world.random(4_000)),
      new Promise((resolve) => signal.addEventListener("abort", resolve)),
    ]);
    const tokens = sent + pay(Math.min(size.answer, reserved.answerTokens));
    reserved.settle(tokens);
    caller.tokens += tokens;
    if (isDown || signal.aborted) return { reason: "unavailable" };
    return reserved.answerTokens < size.answer ? { reason: "bad_answer" } : undefined;
  };

  const room = tokenRoomOf({ ...job, caller } as never, size.prompt);
  const looksUp = budget && work.kind === "turn" && room(size.prompt, 2) >= LEAST_RESULTS;
  let failure = await request(size.prompt);
  if (looksUp) failure ??= await request(size.prompt + Math.max(0, Math.floor(room(size.prompt, 1))));
  if (budget && work.kind === "verdict") failure ??= await request(size.prompt);
  const { tokens } = caller;
  if (failure) return { tokens, failure };

  const { turnId } = work;
  if (work.kind === "framing") {
    const framing = { question: `Framed at ${Date.now()}?`, turnsOn: [] };
    return {
      tokens,
      move: {
        type: "frame",
        framing,
        advocates: debate.snapshot.follows ? [{ option: "mugs" }, { option: "cups" }] : [],
        turnId,
      },
    };
  }
  const text = `Words of ${work.actorId} at ${Date.now()}`;
  world.bills.answers.push({ debate: debate.number, text });
  return {
    tokens,
    move: work.kind === "turn" ? { type: "argue", text, turnId } : { type: "rule", findings: {}, text, turnId },
  };
}

/** Its answer says what it was given to read, so that a run can tell who was shown what. */
export async function performFollowUp(_, { materials, signal }: Omit<Job, "work">) {
  await Promise.race([sleep(2_000), new Promise((resolve) => signal.addEventListener("abort", resolve))]);
  if (signal.aborted) return { failure: { reason: "unavailable" } };
  const hasRead = materials.investigator || materials.discussion?.(10_000).comments.length;
  return { text: `${hasRead ? "Read" : "Unread"} at ${Date.now()}`, model: "scripted", read: [] };
}
