import { sleep } from "../../src/github/transport/time.ts";
import type { Job, Performance } from "../../src/models/house.ts";

/** Stands in for `src/models/house.ts`. No two calls give the same text, as with a real model. */
export async function performWork(_: unknown, { work, purse }: Job): Promise<Performance> {
  const reserved = await purse.reserve(5, { min: 5, max: 5 });
  await sleep(500 + (Date.now() % 4_000));
  reserved?.settle(10);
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
