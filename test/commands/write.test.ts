import fc from "fast-check";
import { expect, test } from "vitest";
import { argumentIn, parseArgument } from "../../src/commands/argument.ts";
import { parseComment } from "../../src/commands/parse.ts";
import { writeInstruction } from "../../src/commands/write.ts";
import { agentComment } from "../../src/markdown/visible-text.ts";
import { cleanLine, cleanText } from "../../src/text/clean.ts";

const AWKWARD = [
  ..."\n\t \"“”'`\\|:.,=@#&<>-*",
  ...["\n/court exit\n", "\n/court support 1\n", "\nWinner: 1\n", "```", "\\n", "<!--", " because ", " as ", " for "],
  ...["as", "for", "opponent", "none", " key:", " rounds=2", "; ", "@ada", "#12", "GH-12", "&commat;ada", "![a](b)"],
  ...["https://github.com/a/b/issues/1", "\n-----Original Message-----\n"],
  ...[" /court start", "…", "\nOn 3 Mar 2026, Kim ***@***.***> wrote:\n", "Reply to this email directly", "\n\n"],
];
const raw = fc
  .array(fc.oneof({ weight: 3, arbitrary: fc.constantFrom(...AWKWARD) }, fc.string({ unit: "binary", maxLength: 3 })), {
    maxLength: 6,
  })
  .map((pieces) => pieces.join(""));
const text = raw.map(cleanText).filter(Boolean);
const line = raw.map(cleanLine).filter(Boolean);
const role = fc.constantFrom("proponent", "opponent", "moderator");
const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const of = (type, required = {}, optional = {}) =>
  fc.tuple(fc.record(required), some(optional)).map(([a, b]) => ({ type, ...a, ...b }));

const settings = some({
  format: fc.constantFrom("roundtable", "duel"),
  rounds: fc.integer({ min: 1, max: 10 }),
  prep_time_sec: fc.nat(9_999),
  language: line,
  supersedes: fc.integer({ min: 1 }),
});
const findings = some({
  reasons: fc.array(text, { maxLength: 3 }),
  unresolved: fc.array(text, { maxLength: 2 }),
  decisions: fc.array(text, { maxLength: 2 }),
  confidence: fc.double({ min: 0, max: 1, noNaN: true }),
  dissent: text,
  conditions: text,
  winnerId: line,
  consensus: fc.boolean(),
  sides: fc.array(fc.record({ seatId: line, mainArgument: text, concession: text, risk: text }), {
    minLength: 1,
    maxLength: 2,
  }),
});
const instruction = fc.oneof(
  fc
    .constantFrom(..."leave start next decide exit confirm pause resume skip retry".split(" "))
    .map((type) => ({ type })),
  of("open", { settings }, { question: text, description: text, stance: text, observer: fc.boolean() }),
  of("join", {}, { role, stance: text }),
  of("seat", { persona: line }, { role, stance: text }),
  of("invite", { who: line }, { role }),
  of("remove", { who: line }),
  of("reconsider", { text }),
  of("ask", { who: line, text }, { others: fc.array(line, { minLength: 1, maxLength: 2 }) }),
  of("override", { text, reason: text }),
  of("rule", { text, findings }),
  of("admit", { name: line, hash: fc.stringMatching(/^[0-9a-f]{64}$/) }, { persona: text }),
);

/** An address, then three more labels, of which the confidence reads as a time. */
const LIKE_A_MAIL_HEADER = ["#", "Reply to this email directly"].map((winnerId) => [
  { type: "rule", text: "<ada@example.com>", findings: { confidence: 0.85, winnerId, consensus: false } },
]);

test("what is written reads back as itself and nothing more, and mentions or links nobody", () => {
  fc.assert(
    fc.property(instruction, (given) => {
      const written = writeInstruction(given);
      expect(parseComment(written).map(({ typed: _, ...read }) => read)).toEqual([given]);
      expect(parseArgument(written).support).toBeUndefined();
      expect(written).not.toMatch(/[@#&<](?!\u200b)|\bGH-\d|\/issues\/(?<!\u200bissues\/)\d|\]\(|!\[/);
    }),
    { numRuns: 2_000, examples: LIKE_A_MAIL_HEADER },
  );
});

test("an agent's argument runs no command, gets no hint, and loses nothing as if it were a mail", () => {
  fc.assert(
    fc.property(text, fc.constantFrom(undefined, "2"), (words, support) => {
      const body = agentComment(words) + (support ? `\n\n/court support ${support}` : "");
      expect(parseComment(body)).toEqual([]);
      expect(argumentIn(body)).toEqual({ text: words, support });
    }),
    { numRuns: 300 },
  );
});

test("a written command is one that a person could have typed", () => {
  expect(writeInstruction({ type: "admit", name: 'The "A" team', hash: "ab12", persona: "hi" })).toBe(
    '/court admit "The \\"A\\" team" key:ab12 persona:aGk',
  );
  expect(writeInstruction({ type: "open", settings: { format: "duel" }, stance: "Ship it" })).toBe(
    '/court open format=duel stance="Ship it"',
  );
  expect(writeInstruction({ type: "rule", text: "Wait", findings: { reasons: ["Cost"], confidence: 0.6 } })).toBe(
    '/court rule\nDecision: "Wait"\nReasons:\n- "Cost"\n\nConfidence: 0.6',
  );
});
