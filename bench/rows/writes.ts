import { sleep } from "../../src/github/transport/time.ts";
import { type Play, playDebate, RECORDS, register } from "../rig/agents.ts";
import { type GitHub, HOME, isWrite } from "../rig/github.ts";
import type { Caller } from "../rig/http.ts";
import { HOUR_MS, MINUTE_MS, serveHere, simulate } from "../rig/simulation.ts";
import type { Figure, Row } from "../row.ts";

const HALF_THE_BUDGET = 250;
const ONE_MOVE_A_MINUTE = { gatherMs: MINUTE_MS, thinkMs: MINUTE_MS };
const TARGET = 18;

async function countWrites(github: GitHub, agents: Caller[], play?: Play) {
  const seen = await github.during(async () => {
    const id = await playDebate(agents, play);
    await sleep(MINUTE_MS);
    const { labels } = await github.call("GET", `/repos/${HOME}/issues/${id}`);
    if (!JSON.stringify(labels).includes("court:concluded")) throw new Error("The labels were never written");
  });
  return seen.filter(isWrite).length;
}

function withTarget(measure: string, writes: number): Figure {
  const target = { text: `at most ${TARGET}`, met: writes <= TARGET };
  return { measure, court: String(writes), baseline: `${RECORDS} records`, target };
}

export const atMachineSpeed: Row = () =>
  simulate(async (github) => {
    const { call } = await serveHere(github);
    const writes = await countWrites(github, await register(call, 3));
    return [withTarget("writes for 3 seats and 3 rounds, board and labels included", writes)];
  });

export const atOneMoveAMinute: Row = () =>
  simulate(async (github) => {
    const { call } = await serveHere(github);
    const withBudgetToSpare = await countWrites(github, await register(call, 3), ONE_MOVE_A_MINUTE);
    await sleep(HOUR_MS);

    const spent = () => github.log.filter((seen) => isWrite(seen) && seen.at > Date.now() - HOUR_MS).length;
    while (spent() < HALF_THE_BUDGET) await countWrites(github, await register(call, 3));
    const writes = await countWrites(github, await register(call, 3), ONE_MOVE_A_MINUTE);
    return [
      withTarget("the same at one move a minute, half the budget spent", writes),
      { measure: "the same with the whole budget to spare", court: String(withBudgetToSpare) },
    ];
  });
