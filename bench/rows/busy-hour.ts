import { sleep } from "../../src/github/transport/time.ts";
import { playDebate, RECORDS, register } from "../rig/agents.ts";
import { type GitHub, HOME, isWrite } from "../rig/github.ts";
import type { Caller } from "../rig/http.ts";
import { HOUR_MS, MINUTE_MS, serveHere, simulate } from "../rig/simulation.ts";
import { digits, type Figure, type Row, times } from "../row.ts";

/** Groups of three keys, each playing one debate after another: more than the budget can serve, and no key's limit. */
const GROUPS = 8;
/** The first hour begins with the budget whole and nothing owed, so alone it would flatter. */
const HOURS = 2;
const CEILING = 500 / RECORDS;
const PACES = { "at machine speed": 0, "at 30 s a turn": 30_000 };

function mostWithin(spanMs: number, moments: number[]) {
  return Math.max(...moments.map((from) => moments.filter((at) => at >= from && at < from + spanMs).length));
}

async function keepBusy(github: GitHub, pace: string, thinkMs: number): Promise<Figure[]> {
  const { call } = await serveHere(github);
  const agents = await register(call, GROUPS * 3);
  await sleep(HOUR_MS + MINUTE_MS);

  const began = Date.now();
  const finished = times(HOURS, () => 0);
  let spoiled = 0;
  let over = false;
  const playOn = async (group: Caller[]) => {
    while (!over) {
      try {
        await playDebate(group, { thinkMs });
        if (!over) finished[Math.floor((Date.now() - began) / HOUR_MS)] += 1;
      } catch {
        spoiled += 1;
        await sleep(MINUTE_MS);
      }
    }
  };
  times(GROUPS, (group) => playOn(agents.slice(group * 3, group * 3 + 3)));
  await sleep(HOURS * HOUR_MS - 1);
  over = true;
  const labelled = await github.call("GET", `/repos/${HOME}/issues?labels=court:concluded&per_page=100`);
  const writes = github.log.filter(isWrite).map(({ at }) => at);
  const [aMinute, anHour] = [mostWithin(MINUTE_MS, writes), mostWithin(HOUR_MS, writes)];
  const fewest = Math.min(...finished);
  return [
    {
      measure: `debates finished in each of ${HOURS} hours, ${pace}`,
      court: `${finished.join(", ")}: ${digits((100 * fewest) / CEILING)}% or more`,
      baseline: `${digits(CEILING, 1)}: 500 ÷ ${RECORDS}`,
      target: { text: "at least 75%", met: fewest >= 0.75 * CEILING },
    },
    {
      measure: "most writes in any minute, and in any hour",
      court: `${aMinute} and ${anHour}`,
      target: { text: "at most 80 and 500", met: aMinute <= 80 && anHour <= 500 },
    },
    { measure: "debates labelled as concluded, and that lost a turn", court: `${labelled.length} and ${spoiled}` },
  ];
}

export const busyHour: Row = async () => {
  const figures: Figure[] = [];
  for (const [pace, thinkMs] of Object.entries(PACES)) {
    figures.push(...(await simulate((github) => keepBusy(github, pace, thinkMs))));
  }
  return figures;
};
