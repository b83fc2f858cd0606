import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseArgument } from "../../src/commands/argument.ts";
import { parseIssue } from "../../src/commands/form.ts";
import { parseComment } from "../../src/commands/parse.ts";
import { COMMANDS } from "../../src/commands/table.ts";

const HASH = "ab".repeat(32);
const GMAIL =
  "On Fri, Dec 25, 2026 at 11:26 AM court[bot] ***@***.***>\nwrote:\n\n> Your turn.\n>\n> /court support 2\n";
const FOOTER = "Reply to this email directly, view it on GitHub, or unsubscribe.";
const HISTORIES = {
  "wrapped attribution": GMAIL,
  "attribution with no address": `On Mon, 5 Jan 2026, Court wrote:\n> Your turn.\n> ${FOOTER}\n\n-- \nSent with care`,
  French: "Le ven. 25 déc. 2026 à 11:26, court <notifications@github.com> a écrit :\n\n> À vous.",
  Russian: "пт, 25 дек. 2026 г. в 11:26, court ***@***.***>:\n\n> Ваш ход.",
  "unquoted, from a phone":
    "Sent from my iPhone\n\nOn Dec 25, 2026, at 11:26, court ***@***.***> wrote:\n\n/court exit",
  "header block": "________________________________\nFrom: court ***@***.***>\nSent: Friday\n\n/court support 2",
  "Danish header block":
    "Fra: Kim Doe ***@***.***>\nSendt: 3. marts 2026 09:12\nEmne: Re: Queue\n\nRedis is fine.\n\n/court support carol",
  "Finnish header block in bold, with no address":
    "-----Alkuperäinen viesti-----\n**Lähettäjä:** Kim\n**Lähetetty:** 3. maaliskuuta 2026 9.12\n**Aihe:** Re: Queue\n\n/court exit",
  "Chinese header block": "发件人：Kim ***@***.***>\n发送时间：2026年3月3日 9:12\n主题：Queue\n\n/court exit",
  "header block run into one line":
    "-------- Oorspronkelijk bericht --------Van: Kim ***@***.***> Datum: 03-03-2026\n/court exit",
  "attribution inside the quote": "> On 3 Mar 2026, at 09:12, Kim Doe ***@***.***> wrote:\n>\n> Redis is fine.",
  "Swedish attribution inside the quote, wrapped":
    "> 3 mars 2026 kl. 09:12 skrev Kim Doe\n> ***@***.***>:\n>\n> Redis.",
  "Chinese attribution": "Kim ***@***.***> 于2026年3月3日周二 09:12写道：\n\n> Redis.",
  "Polish attribution with no address":
    "W dniu 3.03.2026 o 09:12, Kim pisze:\n> Redis.\n> Reply to this email directly, view it on GitHub.",
  "original message": "-----Original Message-----\nFrom: court\n\n/court exit",
};

describe("commands", () => {
  test.each([
    ["/court", { type: "help" }],
    ["/court n", { type: "next" }],
    ["/court d", { type: "decide" }],
    ["/court e", { type: "exit" }],
    ["/court r 2", { type: "replay", round: 2 }],
    ["/court replay round 1.", { type: "replay", round: 1 }],
    ["\r\n  /COURT\u00a0Start.\r\n", { type: "start" }],
    ["\u200f/court start", { type: "start" }],
    ["/court start\n\nGood luck, all.", { type: "start" }],
    ["/court join", { type: "join" }],
    ["/court join opponent\r\n", { type: "join", role: "opponent" }],
    ["/court join as Arbitrator.", { type: "join", role: "moderator" }],
    ["/court join proponent: “Ship it”", { type: "join", role: "proponent", stance: "Ship it" }],
    ["/court join We should wait.", { type: "join", stance: "We should wait." }],
    ['/court join "opponent of change"', { type: "join", stance: "opponent of change" }],
    ["/court seat skeptic.", { type: "seat", persona: "skeptic" }],
    [
      "/court seat old hand as opponent for REST as it is",
      { type: "seat", persona: "old hand", role: "opponent", stance: "REST as it is" },
    ],
    ["/court invite @lee as the Arbitrator.", { type: "invite", who: "lee", role: "moderator" }],
    ["/court invite Sharp as nails", { type: "invite", who: "Sharp as nails" }],
    ["/court ask @ada and @bo why?", { type: "ask", who: "ada", others: ["bo"], text: "why?" }],
    ["/court ask @ada, @bo: why?", { type: "ask", who: "ada", others: ["bo"], text: "why?" }],
    ["/court ask 1, 2 and 3 why?", { type: "ask", who: "1", others: ["2", "3"], text: "why?" }],
    ["/court ask 1, 2 seconds is slow?", { type: "ask", who: "1", text: "2 seconds is slow?" }],
    ['/court ask ada "@bo says no. Why?"', { type: "ask", who: "ada", text: "@bo says no. Why?" }],
    ["> Your ruling is due.\n\n/court rule Wait", { type: "rule", text: "Wait", findings: {} }],
    ["/court invite @Ada.", { type: "invite", who: "Ada" }],
    ["/court remove ‘Ada’s agent’", { type: "remove", who: "Ada’s agent" }],
    ["/court revoke Deep Thought", { type: "revoke", who: "Deep Thought" }],
    ["/court ask why?", { type: "ask", who: "", text: "why?" }],
    ["/court reconsider They stream.\nFor hours.", { type: "reconsider", text: "They stream.\nFor hours." }],
    ["/court q both Why?", { type: "ask", who: "both", text: "Why?" }],
    [
      "/court ask « Deep Thought », why?\r\n\r\nAnd when?",
      { type: "ask", who: "Deep Thought", text: "why?\n\nAnd when?" },
    ],
    ["/court ask @ada\nWhy?", { type: "ask", who: "ada", text: "Why?" }],
    [
      "/court override Use REST, because it works because we know it.",
      { type: "override", text: "Use REST", reason: "it works because we know it." },
    ],
    ["/court override Wait\nBecause: cost", { type: "override", text: "Wait", reason: "cost" }],
    [
      '/court override "Wait because of cost" because so',
      { type: "override", text: "Wait because of cost", reason: "so" },
    ],
    ["/court duel REST vs. GraphQL.", { type: "duel", proponent: "REST", opponent: "GraphQL", settings: {} }],
    [
      '/court duel "us vs them" VS a truce pace=auto',
      { type: "duel", proponent: "us vs them", opponent: "a truce", settings: { pace: "auto" } },
    ],
    ["/court open", { type: "open", settings: {} }],
    ["/court open Duel.", { type: "open", settings: { format: "duel" } }],
    [
      "/court open roundtable Mode=Hybrid, rounds = 2 turn_timeout_sec=2d prep-time=1h30m supersedes=#4.",
      {
        type: "open",
        settings: {
          format: "roundtable",
          mode: "hybrid",
          rounds: 2,
          turn_timeout_sec: 172_800,
          prep_time_sec: 5_400,
          supersedes: 4,
        },
      },
    ],
    [
      "/court open language=Brazilian Portuguese question=“Is x=1?” observer=no",
      { type: "open", settings: { language: "Brazilian Portuguese" }, question: "Is x=1?", observer: false },
    ],
    [
      `/court admit "Ada" key:${HASH.toUpperCase()} persona:aGk`,
      { type: "admit", name: "Ada", hash: HASH, persona: "hi" },
    ],
    ["/court support 2\n/court status", { type: "status" }],
    ["Thanks, we have enough people.\n\n/court start", { type: "start" }],
    ["> Ready?\n\n```\n/court exit\n```\nYes.\r\n/court start\r\nGood luck", { type: "start" }],
    ["/court aside you can type /court pause", { type: "aside" }],
    ["Above.\n/court open\nBelow.", { type: "open", settings: {}, context: "Above.\nBelow." }],
    ["/court ask Seat 3, why?", { type: "ask", who: "3", text: "why?" }],
    ["/court ask 1 Is /court skip fair?", { type: "ask", who: "1", text: "Is /court skip fair?" }],
    ["/court remove Место 2", { type: "remove", who: "2" }],
    [
      "/court override Drop TEXT because the REASON is cost",
      { type: "override", text: "Drop TEXT", reason: "the REASON is cost" },
    ],
    ['/court option add "TEXT"', { type: "option", change: "add", text: "TEXT" }],
    ["/court join a|b testing", { type: "join", stance: "a|b testing" }],
  ])("%j", (body, instruction) => {
    expect(parseComment(body).map(({ typed: _, ...read }) => read)).toEqual([instruction]);
  });

  test("several commands run in order, and a question runs to the next", () => {
    expect(
      parseComment("/court join\n\n/court ask 1 Why?\nWhen?\n/court start\nthen\n/court aside hm\n/court exit"),
    ).toEqual([
      { type: "join" },
      { type: "ask", who: "1", text: "Why?\nWhen?", typed: "1 Why?\nWhen?" },
      { type: "start" },
      { type: "aside" },
      { type: "exit" },
    ]);
  });

  test("ten commands run, and of eleven none does", () => {
    expect(parseComment("/court skip\n".repeat(10))).toHaveLength(10);
    expect(parseComment("/court skip\n".repeat(11))).toEqual([
      { type: "mistake", mistake: { kind: "too_many_commands", limit: 10 } },
    ]);
  });

  test("no two commands share a word", () => {
    const words = COMMANDS.flatMap(({ name, aliases }) => [name, ...aliases]);
    expect(new Set(words).size).toBe(words.length);
  });

  test.each([
    "",
    "> /court start",
    "Like so:\n```\n/court exit\n```",
    "Like so:\n\n    /court exit",
    "Like so:\n\n\t/court exit",
    "<!--\n/court exit\n-->",
    "Type `/court exit`, or ``/court skip`` if not.",
    'It said "/court exit" and “/court skip”.',
    "Fine. <!-- /court exit --> <code>x /court exit</code>",
    "See https://example.com/court status, ./court start, src/court open and the /court folder.",
    "Then \u200b/court exit",
    "\u200b/court exit",
    "/\u200bcourt exit",
    "/court\u200b exit",
    "/courtesy",
    "/courtesy start",
    "/court/x",
    "/court/start",
    "/court.yml is the file",
    "/count the votes",
    "/port status",
    "/court support 2\nMy argument.",
  ])("%j is no command", (body) => {
    expect(parseComment(body)).toEqual([]);
  });
});

describe("mistakes", () => {
  test.each([
    "/cuort start",
    "/court strat",
    "/court: start",
    "/courtstart",
    "/court-start",
    "/ court start",
    "\\court start",
  ])("%j is a near miss", (typed) => {
    const mistake = { kind: "unknown_command", typed, suggestion: "/court start" };
    expect(parseComment(typed)).toEqual([{ type: "mistake", mistake }]);
  });

  test.each([
    ["/court banana", { kind: "unknown_command", suggestion: "/court help" }],
    ["/court vote bob", { kind: "unknown_command", suggestion: "/court support WHO" }],
    ["Redis loses jobs, so:\n/court rule\nDecision: Postgres", { kind: "text_above_ruling" }],
    ["Decision: Postgres\n/court rule", { kind: "text_above_ruling" }],
    ["/court duel For the cache, should we use Redis vs Memcached?", { kind: "use_debate" }],
    ["/court constructor", { kind: "unknown_command", suggestion: "/court help" }],
    ["/court exit is what I would type", { kind: "wrong_usage", usage: "/court exit" }],
    ["/court override Wait", { kind: "wrong_usage", usage: "/court override DECISION because REASON" }],
    ["/court duel REST", { kind: "wrong_usage" }],
    ["/court ask both", { kind: "wrong_usage" }],
    ["/court rule", { kind: "wrong_usage" }],
    ["/court replay last", { kind: "wrong_usage" }],
    ["/court admit Ada key:abc", { kind: "wrong_usage" }],
    ["/court open rounds=2 rounds=3", { kind: "wrong_usage" }],
    ["/court open round=2", { kind: "unknown_key", key: "round" }],
    [
      "/court open dual",
      { kind: "bad_value", key: "format", value: "dual", allowed: ["roundtable", "duel", "hearing"] },
    ],
    ["/court open rounds=11", { kind: "bad_value", key: "rounds", allowed: ["1–10"] }],
    ["/court open turn_timeout=5s", { kind: "bad_value", key: "turn_timeout_sec", allowed: ["30s–14d"] }],
    ["/court open turn_timeout=2 months", { kind: "bad_value", value: "2 months" }],
    ["/court join oponent", { kind: "bad_value", key: "role", value: "oponent" }],
    ["/court seat skeptic as umpire", { kind: "bad_value", key: "role", value: "umpire" }],
    ["/court rule Wait\nConfidence: 80", { kind: "bad_value", key: "Confidence" }],
    ["Thanks.\n/court strat", { kind: "unknown_command", suggestion: "/court start" }],
    [
      "ClickHouse is fine. /court support carol",
      { kind: "mid_line", command: "support", line: "/court support carol" },
    ],
    ["Fine./court suport carol", { kind: "mid_line", command: "support" }],
    ["- /court start", { kind: "mid_line", command: "start" }],
    ["**/Court n**", { kind: "mid_line", command: "next" }],
    ["好的。/court start", { kind: "mid_line", command: "start" }],
    ["/court join Tabs /court start", { kind: "two_on_a_line" }],
    ["/court join proponent|opponent Tabs", { kind: "placeholder", typed: "proponent|opponent" }],
    ["/court join opponent STANCE", { kind: "placeholder", typed: "STANCE" }],
    ["/court ask WHO|both Why?", { kind: "placeholder", typed: "WHO|both" }],
    ["/court ask both <QUESTION>", { kind: "placeholder" }],
    ["/court override Wait because REASON.", { kind: "placeholder", typed: "REASON." }],
    ["/court override ... because ...", { kind: "placeholder" }],
    ["/court invite YOUR-LOGIN", { kind: "placeholder" }],
    ["/court rule\nDecision: Wait\nReasons:\n- Cost\n- …", { kind: "placeholder", typed: "…" }],
    ["/court rule\nDecision: …\nWait", { kind: "placeholder", typed: "…" }],
    ["/court rule Wait\nDissent: ...", { kind: "placeholder", typed: "..." }],
    ["/court rule Wait\nOpponent: Simple | CONCESSION | Cost", { kind: "placeholder", typed: "CONCESSION" }],
    ["/court rule Wait\nProponent: Simple | Cost", { kind: "short_row", typed: "Proponent: Simple | Cost" }],
    ["/court rule Wait\nSide Seat 2: Simple | Cost", { kind: "short_row" }],
    ["/court rule Wait\nWinner: none\nOpposant : Simple", { kind: "short_row" }],
    ["/court rule Wait\nConsensus: nearly", { kind: "bad_value", key: "Consensus" }],
  ])("%j", (body, mistake) => {
    expect(parseComment(body)).toMatchObject([{ type: "mistake", mistake }]);
  });
});

test("no usage that has a blank in it runs as it is", () => {
  const withBlanks = COMMANDS.filter(
    ({ name, usage }) => /[A-Z]{2}|\|/.test(usage) && name !== "support" && name !== "aside",
  );
  const run = withBlanks.filter(({ usage }) => parseComment(usage)[0].type !== "mistake");
  expect(withBlanks.length).toBeGreaterThan(10);
  expect(run.map(({ usage }) => usage)).toEqual([]);
});

describe("a ruling", () => {
  test("is read from its labels", () => {
    const body = `/court rule
**Decision:** Use REST.
Revisit in a year.
Reasons:
1. It is known
   to the team.
2. It caches.

**Confidence**: High (0.9)
Dissent: Clients over-fetch.
conditions: Keep the schema.
Winner: @ada
Consensus: No.
Unresolved: none
Proponent: Simple | Over-fetching | Sprawl
Side "Deep Thought": Flexible | Caching | Cost

${GMAIL}`;
    expect(parseComment(body.replaceAll("\n", "\r\n"))).toEqual([
      {
        type: "rule",
        text: "Use REST.\nRevisit in a year.",
        findings: {
          reasons: ["It is known\nto the team.", "It caches."],
          confidence: 0.9,
          dissent: "Clients over-fetch.",
          conditions: "Keep the schema.",
          winnerId: "ada",
          consensus: false,
          unresolved: [],
          sides: [
            { seatId: "proponent", mainArgument: "Simple", concession: "Over-fetching", risk: "Sprawl" },
            { seatId: "Deep Thought", mainArgument: "Flexible", concession: "Caching", risk: "Cost" },
          ],
        },
      },
    ]);
  });

  test("keeps as text what is under no label, or in code", () => {
    const text = "Close.\nProponent: argued well\nNote: see\n```\nWinner: 1\n...\n```\nSide effects: a|b\nAnd so on…";
    expect(parseComment(`/court rule ${text}`)).toEqual([{ type: "rule", text, findings: {} }]);
  });

  test.each([
    ["medium.", 0.6],
    ["80%", 0.8],
    ["0,7", 0.7],
    ["7/10", 0.7],
    ["1", 1],
  ])("confidence %s", (typed, confidence) => {
    expect(parseComment(`/court rule Wait\nConfidence: ${typed}`)).toMatchObject([{ findings: { confidence } }]);
  });
});

describe("an argument", () => {
  test("gives up its votes, of which the last counts", () => {
    expect(parseArgument('/court support 1\r\nOne.\r\n/Court support "Deep Thought".\r\nTwo.')).toEqual({
      text: "One.\nTwo.",
      support: "Deep Thought",
    });
    expect(parseArgument("> Quoted.\n\n/court support")).toEqual({ text: "> Quoted.", support: "" });
    expect(parseArgument("```\ncode\n```\n/court support @ada").support).toBe("ada");
  });

  test.each([
    ["Seat 3", "3"],
    ["seat #3.", "3"],
    ["**🔵 Seat 3 · carol**", "3"],
    ["Siège 3 (carol)", "3"],
    ["Вариант 2", "option 2"],
    ["🟢 Partisan · carol", "proponent"],
    ["seat3", "seat3"],
    ["@partisan", "partisan"],
    ['"Seat 3"', "Seat 3"],
    ["Opponent of change", "Opponent of change"],
  ])("names a seat as %s", (typed, support) => {
    expect(parseArgument(`Yes.\n/court support ${typed}`).support).toBe(support);
  });

  test.each([
    "The log at 2026-03-03 09:12 says:\n\n> It failed.",
    "Incident.\n\nOwner: Kim <kim@example.com>\nStart: 2026-03-03 09:12\nCause: DB: locks",
    "As the list has it:\n\n> Kim wrote:\n> It caches.",
    "See:\n```\nFra: Kim ***@***.***>\nSendt: 3. marts 2026 09:12\n```",
    "See:\n> /court support 1",
    "> A quote that runs on\n/court support 1",
    "See:\n````\n```\n/court support 1\n````",
    "- ~~~\n  /court support 1\n  ~~~",
    "See `this\n/court support 1\n` span.",
    "See:\n\n    /court support 1",
    "See:\n<pre>\n/court support 1\n</pre>",
    "Then:\n/court exit",
    "I agree.\n\nOn Monday, Ada wrote:\n> It caches.",
    `${GMAIL}\nMy answer is under the quote.`,
  ])("%j is unchanged", (text) => {
    expect(parseArgument(text)).toEqual({ text });
  });
});

test.each(Object.entries(HISTORIES))("email history is dropped: %s", (_, history) => {
  const mail = history.includes(">\n") && !/\n\/court/.test(history) ? history : `${history}\n> ${FOOTER}`;
  expect(parseArgument(`My view.\n\n${mail}`)).toEqual({ text: "My view." });
  expect(parseComment(`/court ask 1 Why?\n\n${mail}`)).toEqual([
    { type: "ask", who: "1", text: "Why?", typed: "1 Why?" },
  ]);
});

test("no comment crashes a parser or yields more than ten commands and a hint", () => {
  const piece = fc.oneof(
    fc.constantFrom(...COMMANDS.map(({ name }) => `/court ${name} `)),
    fc.constantFrom(
      ..."\n\r \"“'`>\\=|:@",
      "```",
      " vs ",
      " because ",
      "rounds=",
      "Reasons:",
      "Side ",
      "\ud800",
      GMAIL,
    ),
    fc.string({ unit: "binary", maxLength: 4 }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      const body = pieces.join("");
      expect(parseComment(body).length).toBeLessThanOrEqual(11);
      expect(parseArgument(body).text.length).toBeLessThanOrEqual(body.length);
      expect(parseIssue("Why?", body).fromForm).toBe(false);
    }),
    { numRuns: 1_000 },
  );
});
