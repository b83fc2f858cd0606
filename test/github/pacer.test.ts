import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Pacer } from "../../src/github/transport/pacer.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

async function spend(pacer, purpose, count, gapMs = 1_000) {
  for (let write = 0; write < count; write += 1) {
    await pacer.admit(purpose);
    await vi.advanceTimersByTimeAsync(gapMs);
  }
}

test("allows a burst of ten, and then one write a second", async () => {
  const pacer = new Pacer();
  const began = Date.now();
  const times = Promise.all(Array.from({ length: 13 }, () => pacer.admit("record").then(() => Date.now() - began)));
  await vi.runAllTimersAsync();
  expect(await times).toEqual([...Array(10).fill(0), 1_000, 2_000, 3_000]);
});

test("serves what is waiting in order of importance", async () => {
  const pacer = new Pacer();
  await spend(pacer, "record", 10, 0);
  const served = [];
  for (const purpose of ["record", "interim_board", "reply", "opening", "record"])
    pacer.admit(purpose).then(() => served.push(purpose));
  await vi.runAllTimersAsync();
  expect(served).toEqual(["record", "record", "opening", "reply", "interim_board"]);
});

test("gives up views first and records last, and says when there will be room", async () => {
  const pacer = new Pacer();
  const allowed = () =>
    ["interim_board", "reply", "opening", "record"].filter((purpose) => pacer.waitSec(purpose) === 0);
  const left = [];
  for (const count of [250, 150, 50, 50]) {
    await spend(pacer, "record", count);
    left.push(allowed().join());
  }
  expect(left).toEqual(["reply,opening,record", "opening,record", "record", ""]);

  const { retryAfterSec } = await pacer.admit("record").catch((error) => error);
  await vi.advanceTimersByTimeAsync((retryAfterSec - 2) * 1000);
  expect(allowed()).toEqual([]);
  await vi.advanceTimersByTimeAsync(2_000);
  expect(allowed()).toEqual(["record"]);
});

test("keeps final boards going after new debates have stopped, but not to the last write", async () => {
  const pacer = new Pacer();
  await spend(pacer, "record", 350);
  await spend(pacer, "final_board", 145);
  expect([pacer.waitSec("final_board") > 0, pacer.waitSec("record", 5)]).toEqual([true, 0]);
});

test("refuses at once rather than let a caller wait behind a long queue", async () => {
  const pacer = new Pacer();
  const outcomes = Promise.allSettled(Array.from({ length: 40 }, () => pacer.admit("record")));
  await vi.runAllTimersAsync();
  expect((await outcomes).at(-1).reason).toMatchObject({ fault: "rate_limited" });
});
