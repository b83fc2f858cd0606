import { describe, expect, it } from "vitest";
import { z } from "zod";
import { readAnswer } from "../../src/models/answer.ts";
import { winnerAmong } from "../../src/models/judge/answers.ts";
import { verdictFormOf } from "../../src/models/judge/verdict-table.ts";
import { withoutThoughts } from "../../src/models/thoughts.ts";

describe("thoughts", () => {
  it.each([
    "I had better hide the cost.</think>Jobs are safe.",
    "I had better hide the cost </think> Jobs are safe.",
    "Jobs are safe.<think>I had better hide the cost",
    "Jobs are safe.\n\n<think>\nHide the cost.",
    "<think>One.</think><THINK>Two.</THINK>Jobs are safe.",
    "Jobs <thinking>or not?</thinking>are safe.",
    '<think>Say `x or "y": "z</think>Jobs are safe.',
    'Perhaps {"argument": "No."}, hm.</think>Jobs are safe.',
    "<|channel>thought\nHide the cost.<channel|>Jobs are safe.",
    "thought\nHide the cost.<channel|>Jobs are safe.",
    "<|channel|>analysis<|message|>Hide it.<|end|><|start|>assistant<|channel|>final<|message|>Jobs are safe.",
    "analysisI must hide that the loop is weak.assistantfinalJobs are safe.",
    "Jobs are safe.<|return|>",
    "[THINK]Hide the cost.[/THINK]Jobs are safe.",
  ])("are taken out of %j", (reply) => {
    expect(withoutThoughts(reply)).toBe("Jobs are safe.");
  });

  it.each([
    "analysis shows that `<|return|>` ends it.",
    "Strip `<think>` and `</think>` first.",
    "The parser drops <think> tags, and whatever precedes </think>.",
    "See:\n```\n</think>\n```",
    'Sure: {"argument": "It sends\\n</think>\\nalone.", "reasons": ["<think>", "</think>"]}',
  ])("are not seen in %j", (reply) => {
    expect(withoutThoughts(reply)).toBe(reply);
  });
});

describe("quotes that a model left bare", () => {
  const read = (reply) => readAnswer(reply, z.unknown()).value;

  it.each([
    'They call it "simple", but it needs three servers.',
    'It is "fast", "cheap" and "safe"',
    'A 5" disk,\nand "the exact words" (src/adr.ts:204).',
    'It reads config["port"], then {"a": "b"} is sent.',
    'They say "yes", however: it fails.',
  ])("stay in %j", (argument) => {
    expect(read(`{"argument": "${argument}"}`)).toEqual({ argument });
    expect(read(`Here:\n{\n "argument": "${argument}",\n "support": "2"\n}`)).toEqual({ argument, support: "2" });
  });

  it("stay in lists and nested objects, beside other faults", () => {
    expect(read('{"reasons": ["It is "simple", they say.", "No."], "claims": [{"text": "A "b", c"},]}')).toEqual({
      reasons: ['It is "simple", they say.', "No."],
      claims: [{ text: 'A "b", c' }],
    });
  });

  it.each(['{"a": "x" "b": "y"}', '{"a": "x", b: "y"}', `{"a": "x", 'b': 'y'}`, '{"a": "x", // note\n"b": "y"}'])(
    "are not seen in %s",
    (reply) => {
      expect(read(reply)).toEqual({ a: "x", b: "y" });
    },
  );
});

it("repairs only the last 24,000 characters of a reply", () => {
  const broken = (length) => `{text: '${"x".repeat(length)}'}`;
  const read = (reply) => readAnswer(reply, z.object({ text: z.string() })).value?.text.length;
  expect([broken(23_000), broken(25_000), broken(25_000) + broken(9)].map(read)).toEqual([23_000, undefined, 9]);
});

it.each([
  [0.9, 0.9],
  [1, 1],
  [9, 0.9],
  [10, 1],
  [90, 0.9],
  ["9%", 0.09],
  ["4/5", 0.8],
  ["9 out of 10", 0.9],
  ["0,9", 0.9],
  [900, 0.3],
])("a confidence of %j is %d", (confidence, fraction) => {
  const verdict = verdictFormOf({ settings: { format: "duel" } })
    .schema(winnerAmong(["A"]))
    .parse({ winner: "A", decision: "Go.", confidence });
  expect(verdict.confidence).toBe(fraction);
});
