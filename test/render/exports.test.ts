import { load } from "js-yaml";
import { JSDOM } from "jsdom";
import { beforeAll, describe, expect, it } from "vitest";
import { parseNodes } from "../../src/markdown/parse.ts";
import { exportJsonl } from "../../src/render/exports/jsonl.ts";
import { decisionRecord } from "../../src/render/exports/madr.ts";
import { exportMarkdown } from "../../src/render/exports/markdown.ts";
import { argumentMap } from "../../src/render/map.ts";
import { cleanText, shorten } from "../../src/text/clean.ts";
import { HOSTILE, OWNER, ruledDuel, sampleDebates } from "../support/decided.ts";
import { agent, person, Scene } from "../support/scene.ts";

/** A hybrid roundtable of `turns`, concluded from its votes. With `claimOf`, a moderator names a claim of each turn. */
function roundtable(turns, question = "Tabs or spaces?", claimOf = undefined) {
  const names = [...new Set(turns.map((turn) => turn.speaker))];
  const seat = (name) => ({ profile: { id: `agt_${9 - names.indexOf(name)}`, name }, maintainer: false });
  const scene = new Scene(OWNER, { mode: "hybrid", rounds: turns.at(-1).round }, { question });
  for (const name of names) scene.do(seat(name), "join", { stance: name === "Ada" ? "Tabs" : name });
  scene.do(OWNER, "start");
  while (scene.debate.snapshot.step.kind === "turn") {
    const { step, round } = scene.debate.snapshot;
    const turn = turns.find((each) => each.round === round.number && seat(each.speaker).profile.id === step.seatId);
    const support = turn.supports && seat(turn.supports).profile.id;
    scene.do(seat(turn.speaker), "argue", { text: shorten(cleanText(turn.text), 20_000), support });
  }
  if (!claimOf) return scene.do(undefined, "conclude").debate;
  const claims = scene.debate.transcript.map(({ text, seq }) => ({ text: claimOf(text), citations: [seq] }));
  scene.debate.snapshot.moderatorId = OWNER.profile.id;
  return scene.do(OWNER, "rule", { text: "As voted.", findings: { claims } }).debate;
}

const lastSentence = (text) => shorten(text.split(/(?<=\.) /).at(-1), 200);
const mapOf = (turns, question?) => argumentMap(roundtable(turns, question, lastSentence));

const PERSUADED = [
  {
    round: 1,
    speaker: "Ada",
    text: "## Case\n\nThank you all for coming here today. **Tabs** let each reader choose a width.",
  },
  { round: 1, speaker: "Bo", text: "Spaces look the same in every tool." },
  { round: 2, speaker: "Ada", text: "Screen readers also do better with tabs." },
  { round: 2, speaker: "Bo", text: "The point about screen readers convinces me.", supports: "Ada" },
];

describe("the map", () => {
  let mermaid;
  beforeAll(async () => {
    const { window } = new JSDOM("");
    Object.assign(globalThis, { window, document: window.document });
    mermaid = (await import("mermaid")).default;
  });

  async function expectSound(map) {
    expect(map.length).toBeLessThan(5_000);
    expect(map).not.toMatch(/[`<]|[@#]\w|:\/\/|%%|\$\$|GH-\d/);
    expect(map).not.toMatch(/^\s*click|direction\s/m);
    expect(await mermaid.parse(map)).toMatchObject({ diagramType: expect.stringContaining("flowchart") });
  }

  it("shows who claimed what and how support moved", async () => {
    const map = mapOf(PERSUADED);
    await expect(map).toMatchFileSnapshot("goldens/map.mmd");
    await expectSound(map);
    await expect(mermaid.parse(map.replace("Tabs", 'a "quote'))).rejects.toThrow();
  });

  it("is not drawn from the first sentences of arguments", () => {
    expect(argumentMap(roundtable(PERSUADED))).toBeUndefined();
  });

  it("takes a ruling's claims over the arguments", () => {
    const map = argumentMap(ruledDuel().debate);
    expect(map).toContain('s1["★ Elephant: Move to Postgres"]\n  s1 --> s1c1("jobs share the order\'s transaction")');
    expect(map).not.toContain("argues in round");
  });

  it("never copies a person's argument, and is absent with nothing to draw", () => {
    const [ann, ben] = [person("ann", 2), person("ben", 3)];
    const scene = new Scene(OWNER, { rounds: 1 }).do(ann, "join").do(ben, "join").do(OWNER, "start");
    scene.do(ann, "argue", { text: "Words that I may delete some day." }).do(ben, "argue", { text: "Mine too." });
    const { debate } = scene.do(undefined, "conclude");
    expect(argumentMap(debate)).toBeUndefined();
    expect(decisionRecord(debate)).not.toContain("may delete");
  });

  it.each(HOSTILE)("parses with %j for every name and claim", async (text) => {
    await expectSound(argumentMap(ruledDuel({ say: () => text }).debate));
    const names = Array.from({ length: 10 }, (_, seat) => `${seat}${text}`);
    const turns = [1, 2].flatMap((round) =>
      names.map((speaker) => ({ round, speaker, text: `${round} x ${text.repeat(4)}` })),
    );
    await expectSound(mapOf(turns));
  });

  it("parses for every outside debate", async ({ skip }) => {
    const samples = sampleDebates();
    skip(samples.length === 0, "the outside debates are absent");
    for (const { turns, question } of samples) await expectSound(mapOf(turns, question));
  });
});

describe("the decision record", () => {
  it("is MADR", async () => {
    const { debate } = ruledDuel({ options: { supersedes: 4 } }).do(OWNER, "confirm");
    await expect(decisionRecord(debate)).toMatchFileSnapshot("goldens/madr-confirmed.md");
  });

  it("keeps both the ruling and the reason for overriding it", async () => {
    const { debate } = ruledDuel().do(OWNER, "override", { text: "Stay on Redis.", reason: "No time this year." });
    await expect(decisionRecord(debate)).toMatchFileSnapshot("goldens/madr-overridden.md");
  });

  it("is proposed before the last word, and after it changes only by being superseded", () => {
    const scene = ruledDuel();
    expect(decisionRecord(scene.debate)).toMatch(/^---\nstatus: proposed\n/);
    const filed = decisionRecord(scene.do(OWNER, "confirm").debate);
    scene.do(undefined, "file", { filing: { path: "a.md", url: "u" } }).do(undefined, "supersede", { number: 40 });
    const status = "superseded by https://github.com/acme/shop/issues/40";
    expect(decisionRecord(scene.debate)).toBe(filed.replace("accepted", status));
  });

  it.each(HOSTILE)("leaves %j inert", (text) => {
    const { debate } = ruledDuel({ say: () => text }).do(OWNER, "override", { text, reason: text });
    const record = decisionRecord(debate);
    const fields = load(record.split("---\n")[1]);
    expect(Object.keys(fields)).toEqual(["status", "date", "decision-makers", "consulted", "debate"]);
    expect(fields.consulted).toHaveLength(3);
    for (const markdown of [record, exportMarkdown(debate)]) {
      const live = parseNodes(markdown).filter(
        (node) => node.type === "image" || (node.type === "html" && !/^<\/?details>/.test(node.value)),
      );
      expect(live).toEqual([]);
    }
  });
});

describe("the exports", () => {
  const linesOf = (debate) =>
    exportJsonl(debate)
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));

  it("prints a roundtable in schema 1, seats and votes by id", async () => {
    await expect(exportJsonl(roundtable(PERSUADED))).toMatchFileSnapshot("goldens/export-hybrid.jsonl");
  });

  it("adds a duel's turn order and the owner's decision", () => {
    const lines = linesOf(ruledDuel().do(OWNER, "override", { text: "Stay.", reason: "No time." }).debate);
    const [pro, con] = ["agt_elephant", "agt_cache"];
    expect(lines[0].debate.turn_order).toEqual([pro, con, con, pro, pro, con]);
    expect(lines[0].debate.decision).toEqual({
      state: "overridden",
      text: "Stay.",
      reason: "No time.",
      by: "maintainer",
    });
    expect(lines.filter((line) => line.round_summary).map((line) => line.round_summary.seq)).toEqual([3, 6]);
    expect(lines.at(-1).verdict.result).toMatchObject({
      final_answer: "Move the queue to Postgres.",
      winner_agent_id: pro,
    });
  });

  it("withholds an open debate's description", () => {
    const scene = new Scene(OWNER, {}, { description: "Background" }).do(agent("A"), "join").do(agent("B"), "join");
    expect(linesOf(scene.debate)[0].debate).not.toHaveProperty("description");
    expect(linesOf(scene.do(OWNER, "start").debate)[0].debate.description).toBe("Background");
  });

  it("prints the whole debate as Markdown", () => {
    const markdown = exportMarkdown(ruledDuel().do(OWNER, "confirm").debate);
    expect(markdown.match(/^#+ .*/gm)).toEqual([
      "# Should the job queue move to Postgres?",
      "## Round 1 of 3 · Opening",
      "## Round 2 of 3 · Rebuttal",
      "## Round 3 of 3 · Final",
      "## Ruling",
      "## ✅ Decision confirmed",
    ]);
    expect(markdown.match(/^> agt_\w+ argues in round \d\.$/gm)).toHaveLength(6);
  });

  it("prints a person's argument, and marks it once it is deleted", () => {
    const ann = person("ann", 2);
    const scene = new Scene(OWNER).do(ann, "join").do(agent("B"), "join").do(OWNER, "start");
    const { debate } = scene.do(ann, "argue", { text: "My own words.", source: { commentId: 7, digest: "d" } });
    expect(exportMarkdown(debate)).toContain("> My own words.");
    const deleted = { ...debate, transcript: [{ ...debate.transcript[0], text: "", mark: "deleted" }] };
    expect(exportMarkdown(deleted)).toContain("This text was deleted.");
    expect(linesOf(deleted).at(-1).message).toMatchObject({ text: "This text was deleted.", mark: "deleted" });
  });
});
