import { expect, test } from "vitest";
import { parseArgument, speaksOfVote } from "../../src/commands/argument.ts";
import { parseComment, unaddressedIn } from "../../src/commands/parse.ts";

const HEADER = "From: Kim <kim@example.com>\nSent: 3 March 2026 09:12\nTo: ops\nSubject: Re: Queue";
const MASKED = HEADER.replace("<kim@example.com", "***@***.***");

test.each([
  ["Yes.\n\n`/court support alice`", "support", "code"],
  ["Yes.\r\n**`/court support alice`**.\r\nMore.", "support", "code"],
  ["Yes.\n`/court support` alice", "support", "code"],
  ["Yes.\n- ``/court vote alice``", "support", "code"],
  ["<code>/court exit</code>", "exit", "code"],
  ["```\n/court confirm\n```", "confirm", "code"],
  ["`/court rule`\nDecision: Wait", "rule", "code"],
  ["> It caches.\n/court support alice", "support", "quote"],
  ["> It caches.\nSo it does.\n/court start", "start", "quote"],
  ["- It caches.\n    /court support alice", "support", "indent"],
  ["1. It caches.\n\n\t/court support alice", "support", "indent"],
  ["It caches.\n    /court support alice", "support", "indent"],
  ["    /court exit", "exit", "indent"],
  [`Yes.\n\n${MASKED}\n\nRedis.\n\n/court support alice`, "support", "mail"],
])("%j gets a hint", (body, command, where) => {
  expect(parseComment(body)).toMatchObject([{ type: "mistake", mistake: { kind: "misplaced", command, where } }]);
});

test.each([
  "> /court support alice\n\nI would not.",
  "> `/court support alice`\nI would not.",
  "`/court exit` ends it for good.",
  "Not this:\n`/court support bob`\n\n/court support alice",
  "- A list.\n\nIts end:\n\n    /court exit",
  "/support alice",
  `Yes.\n\n${MASKED}\n\n/court support bob\n\nReply to this email directly, view it on GitHub.`,
])("%j gets none", (body) => {
  expect(parseComment(body)).toEqual([]);
});

test.each([
  ["Yes.\n/support alice", "/court support alice"],
  ["Yes.\n`/vote alice`", "/court support alice"],
  ["/Start", "/court start"],
  ["/status returns 500", undefined],
  ["/support is the path that fails", undefined],
  ["`/status`", undefined],
  ["> /support alice", undefined],
  ["/start/now", undefined],
])("%j lacks /court, and means %j", (body, meant) => {
  expect(unaddressedIn(body)?.mistake.line).toBe(meant);
});

test.each([
  `Ops wrote to us:\n\n${HEADER}\n\nRedis lost jobs.`,
  "Ops wrote to us:\n\n-----Original Message-----\nRedis lost jobs.",
  "So ops say.\n\nOn 3 Mar 2026, Kim <kim@example.com> wrote:\n> Redis lost jobs.",
])("a mail that is pasted on GitHub stays whole: %j", (text) => {
  expect(parseArgument(text)).toEqual({ text });
  expect(parseArgument(`${text}\n\n/court support alice`)).toEqual({ text, support: "alice" });
});

test.each([
  ["I concede: **`/court support` alice**", true],
  ["I concede (`/Court suport alice`).", true],
  ["> /court support alice\n\nI would not.", false],
  ["Let docs/court support it, and then `/court exit`.", false],
])("whether %j speaks of a vote", (text, expected) => {
  expect(speaksOfVote(text)).toBe(expected);
});
