import { expect, test } from "vitest";
import { parseIssue } from "../../src/commands/form.ts";
import { parseComment } from "../../src/commands/parse.ts";

test.each([
  ["VS Code vs Vim", ["VS Code", "Vim"]],
  ["Vim VS VS Code", ["Vim", "VS Code"]],
  ["Adopt VS Code", undefined],
  ["Postgres vs Redis: which is better for our queue?", ["Postgres", "Redis"]],
  ["yarn vs pnpm. Keep in mind that we use Node 20.", ["yarn", "pnpm"]],
  ["yarn vs pnpm? Thanks!", ["yarn", "pnpm"]],
  ["Node 20 vs Node 22.1", ["Node 20", "Node 22.1"]],
  ["For the cache, should we use Redis vs Memcached?", undefined],
  ["For the cache: should we use Redis vs Memcached?", undefined],
  ["We must pick Redis vs Memcached", undefined],
  ["Redis vs Memcached for the cache", undefined],
  ["For the cache, which? Redis vs Memcached", ["Redis", "Memcached"]],
  ["Keep it in Postgres vs move it to Redis", ["Keep it in Postgres", "move it to Redis"]],
  ["`x ? a : b` vs `if (x)`", ["`x ? a : b`", "`if (x)`"]],
  ["`if (x)` vs `x ? a : b`", ["`if (x)`", "`x ? a : b`"]],
  ["Rename `a vs b`", undefined],
  ['one vs "two: more"', ["one", "two: more"]],
])("/court debate %s names %j", (typed, options) => {
  expect(parseComment(`/court debate ${typed}`)[0].options).toEqual(options);
});

test.each([
  ["Should we build with mode=production in CI?", "", {}],
  ["Should we default to lang=en or language=auto?", "", {}],
  ["Should we build with mode=production?", "pace=guided", { pace: "guided" }],
  ["Drop `--x mode=dev` from CI", "panel=2", { panel: 2 }],
  ["mode=dev vs mode=production", "style=full", { style: "full" }],
])("the question %j is whole before %j", (question, typed, settings) => {
  const [read] = parseComment(`/court debate ${question} ${typed}`);
  expect([read.question, read.settings]).toEqual([question, settings]);
});

test.each(["yarn vs pnpm vs npm", "yarn, pnpm, npm"])("the form's options %s are three", (typed) => {
  const body = `### Context\n\nSlow.\n\n### Debate format\n\nNone\n\n### Options to argue\n\n${typed}`;
  expect(parseIssue("Which?", body).motion.options).toEqual(["yarn", "pnpm", "npm"]);
});

test.each([
  ["propose Set timeout=5", { text: "Set timeout=5", settings: {} }],
  [
    "Propose Use tabs, because they adapt supersedes=#4",
    { text: "Use tabs", reason: "they adapt", settings: { supersedes: 4 } },
  ],
  ["propose Use tabs\r\nbecause they adapt", { text: "Use tabs", reason: "they adapt" }],
  ["concern\nIt is slow.\n\nAnd large.", { type: "concern", text: "It is slow.\n\nAnd large." }],
  ["resolve concern #2 - measured", { type: "resolve", number: 2, note: "measured" }],
  ["resolve 2.", { type: "resolve", number: 2, note: undefined }],
  ["resolve it", { type: "mistake" }],
  ["APPROVE!", { type: "approve" }],
])("/court %j", (typed, expected) => {
  expect(parseComment(`/court ${typed}`)).toMatchObject([expected]);
});
