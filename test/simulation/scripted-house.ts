import { sleep } from "../../src/github/transport/time.ts";
import type { Job, Performance } from "../../src/models/house.ts";

const HALF = 5;

/** Stands in for `src/models/house.ts`. No two calls give the same text, as with a real model. */
export async function performWork({ bill }, { debate, work, account, signal }: Job): Promise<Performance> {
  const reserved = await account.reserve(HALF, { min: HALF, max: HALF });
  if (!reserved) return { tokens: 0, failure: { reason: "budget" } };
  // The prompt is billed once it is sent, and the answer only if the call is not aborted.
  const pay = () => (signal.aborted ? 0 : (bill(debate.number, HALF) ?? HALF));
  const prompt = pay();
  await sleep(500 + (Date.now() % 4_000));
  reserved.settle(prompt + pay());
  if (work.kind === "framing") {
    const framing = { question: `Framed at ${Date.now()}?`, turnsOn: [] };
    return { tokens: 10, move: { type: "frame", framing, advocates: [], turnId: work.turnId } };
  }
  const said = { text: `Words of ${work.actorId} at ${Date.now()}`, turnId: work.turnId };
  return {
    tokens: 10,
    move: work.kind === "turn" ? { type: "argue", ...said } : { type: "rule", findings: {}, ...said },
  };
}
