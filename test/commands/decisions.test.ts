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
  ['one vs "two: more"', ["one", "two: more"]],
])("/court debate %s names %j", (typed, options) => {
  expect(parseComment(`/court debate ${typed}`)[0].options).toEqual(options);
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
