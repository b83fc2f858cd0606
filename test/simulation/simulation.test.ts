import { beforeAll, describe, expect, test } from "vitest";
import { loadSimulation, type Simulate } from "./load.ts";
import { MUTATIONS } from "./mutations.ts";
import { REQUEST_FAULTS, SPELLS, scheduleOf, shrink } from "./schedule.ts";
import { catchMutation, explain, search, seedsUpTo } from "./search.ts";

const RUNS = 200;
/** Leaves time to shrink a failure. */
const TIMEOUT_MS = 300_000;

let simulate: Simulate;
beforeAll(async () => {
  simulate = await loadSimulation();
});

test(`the promises hold in ${RUNS} runs that meet every fault`, { timeout: TIMEOUT_MS }, async () => {
  const { failures, counts } = await search(simulate, seedsUpTo(RUNS));
  if (failures[0]) expect.fail((await explain(simulate, failures[0])).report);

  const others = [
    "comment deleted during paging",
    "webhook lost",
    "webhook doubled",
    "webhook reordered",
    "broken debate",
    "hearing in place",
    "sign-off",
    "approval edited away",
    "approval deleted",
    "concern in a review",
    "key revoked",
    "decision filed",
    "clock skew",
    "flood",
    "outage of minutes",
    "hearing beside an issue",
    "hearing on a tight budget",
    "hearing held by its model",
    "stop",
    "question after a ruling",
    "new hearing that replaces",
    "new hearing that is only linked",
  ];
  expect(Object.keys(counts)).toEqual(expect.arrayContaining([...REQUEST_FAULTS, ...SPELLS, ...others]));
});

test("the promises hold in the runs that once broke them", { timeout: TIMEOUT_MS }, async () => {
  const { failures } = await search(
    simulate,
    [
      100, 131, 329, 1315, 3337, 3684, 6457, 8518, 9256, 9597, 10_583, 12_057, 12_321, 12_627, 12_660, 15_255, 15_948,
      19_978,
    ],
  );
  expect(failures).toEqual([]);
});

test("a seed gives the same run every time", async () => {
  const traceOf = async (seed) => {
    const lines: string[] = [];
    await simulate(scheduleOf(seed), (line) => lines.push(line));
    return lines;
  };
  expect(await traceOf(1)).toEqual(await traceOf(1));
  expect(await traceOf(1)).not.toEqual(await traceOf(2));
});

test("a schedule shrinks to what its failure needs", async () => {
  const hasOutage = ({ faults }) => faults.some(({ kind }) => kind === "outage");
  const seed = seedsUpTo(RUNS).find((candidate) => hasOutage(scheduleOf(candidate))) ?? 0;
  expect(await shrink(seed, async (schedule) => hasOutage(schedule))).toMatchObject({
    clerks: [expect.any(String)],
    neighbour: undefined,
    remarks: [],
    faults: [{ kind: "outage" }],
  });
});

describe("the simulation can fail", () => {
  for (const mutation of MUTATIONS) {
    test(`without ${mutation.without}`, { timeout: TIMEOUT_MS }, async () => {
      expect(await catchMutation(simulate, mutation)).toBeDefined();
    });
  }

  test("a mutation that no longer applies is an error", async () => {
    await expect(loadSimulation({ ...MUTATIONS[0], find: "no such code" })).rejects.toThrow("no longer applies");
  });
});
