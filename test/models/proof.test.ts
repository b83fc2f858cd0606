import { expect, test } from "vitest";
import { costOfHearing, sizeOfExhibits } from "../../src/models/cost.ts";
import { houseDebate, mockModel, perform } from "./stage.ts";

test.each([
  ["a short diff", { kind: "pull", content: "+a" }, []],
  ["a diff that was cut when it was read", { kind: "pull", content: "+a", shortened: true }, ["diff_cut"]],
  ["a diff that is too long for the prompt", { kind: "pull", content: "+a\n".repeat(30_000) }, ["diff_cut"]],
  ["a file that was cut", { kind: "file", content: "a", shortened: true }, []],
])("a turn with %s reports what it could not see", async (_, exhibit, expected) => {
  const met = [];
  const materials = { exhibits: [{ name: "#1", ...exhibit }], onShortfall: (shortfall) => met.push(shortfall) };
  await perform(houseDebate(), (await mockModel()).env, materials);
  expect(met).toEqual(expected);
});

test.each([
  [['"read": a path'], []],
  [
    ['"blame": who', '"list": "pkg:" too'],
    ["odd code", "dependency"],
  ],
  [['"run": a command'], ["run:ID"]],
])("with the look-ups %j, an advocate is told of %j", async (helps, told) => {
  const model = await mockModel();
  const offered = helps.map((help) => ({ example: "{}", help }));
  await perform(houseDebate(), model.env, { investigator: { offered, keys: [], filesRead: () => [] } });
  expect(model.requests[0].system.match(/odd code|dependency|run:ID/g) ?? []).toEqual(told);
});

test("the ruling's estimate counts only the exhibits that a hearing's judge reads", () => {
  const content = "x".repeat(3_000);
  const costWith = (...exhibits) =>
    costOfHearing(houseDebate().debate, { exhibits: sizeOfExhibits(exhibits), discussion: 0, answer: 0 });
  const [none, file] = [costWith(), costWith({ kind: "file", content })];
  expect([file.turns[0] - none.turns[0], file.ruling - none.ruling]).toEqual([1_000, 0]);
  expect(costWith({ kind: "pull", content }).ruling - none.ruling).toBe(2_000);
  expect(costWith({ kind: "file", given: true, content }).ruling - none.ruling).toBe(2_000);
});
