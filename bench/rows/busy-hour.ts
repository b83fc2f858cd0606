import { Issue } from "../../src/github/shapes.ts";
import { sleep } from "../../src/github/transport/time.ts";
import { readRecordBody } from "../../src/store/record.ts";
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
const UNDER_WAY = /^court:(open|running|moderating|round|turn)/;
const PACES = { "at machine speed": 0, "at 30 s a turn": 30_000 };

function mostWithin(spanMs: number, moments: number[]) {
  return Math.max(...moments.map((from) => moments.filter((at) => at >= from && at < from + spanMs).length));
}

/** How many of these debates show their end now, on the board and in their labels. */
async function countShownAsOver(github: GitHub, ids: string[]) {
  const listed = await github.call("GET", `/repos/${HOME}/issues?labels=court:concluded&per_page=100`);
  return Issue.array()
    .parse(listed)
    .filter(({ number, labels, body }) => {
      const parsed = readRecordBody(body);
      const hasFinalBoard = parsed && "board" in parsed && parsed.board?.mark?.outcome;
      return ids.includes(String(number)) && hasFinalBoard && !labels.some((label) => UNDER_WAY.test(label));
    }).length;
}

async function keepBusy(github: GitHub, pace: string, thinkMs: number): Promise<Figure[]> {
  const { call } = await serveHere(github);
  const agents = await register(call, GROUPS * 3);
  await sleep(HOUR_MS + MINUTE_MS);

  const began = Date.now();
  const finishedIds = times(HOURS, (): string[] => []);
  let spoiled = 0;
  let over = false;
  const playOn = async (group: Caller[]) => {
    while (!over) {
      try {
        const id = await playDebate(group, { thinkMs });
        if (!over) finishedIds[Math.floor((Date.now() - began) / HOUR_MS)].push(String(id));
      } catch {
        spoiled += 1;
        await sleep(MINUTE_MS);
      }
    }
  };
  times(GROUPS, (group) => playOn(agents.slice(group * 3, group * 3 + 3)));
  const shown: number[] = [];
  for (const [hour, ids] of finishedIds.entries()) {
    await sleep(began + (hour + 1) * HOUR_MS - 1 - Date.now());
    shown.push(await countShownAsOver(github, ids));
  }
  over = true;
  const finished = finishedIds.map(({ length }) => length);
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
      measure: "of those, with their final board and labels within that hour",
      court: shown.join(", "),
      target: { text: "at least 90%", met: shown.every((count, hour) => count >= 0.9 * finished[hour]) },
    },
    {
      measure: "most writes in any minute, and in any hour",
      court: `${aMinute} and ${anHour}`,
      target: { text: "at most 80 and 500", met: aMinute <= 80 && anHour <= 500 },
    },
    { measure: "debates that lost a turn", court: String(spoiled) },
  ];
}

export const busyHour: Row = async () => {
  const figures: Figure[] = [];
  for (const [pace, thinkMs] of Object.entries(PACES)) {
    figures.push(...(await simulate((github) => keepBusy(github, pace, thinkMs))));
  }
  return figures;
};
