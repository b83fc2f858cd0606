import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { describe, expect, it } from "vitest";
import { readPassages } from "../../src/markdown/passage.ts";
import { Scene } from "../support/scene.ts";
import { boardOf, commentOf, owner, replyOf } from "./stage.ts";

const HOSTILE = "@octocat #1 <img src=x> </details> ![a](https://x.test/a.png) | ** `";
const filler = (unit) => (length) =>
  Array.from(unit.repeat(Math.ceil(length / Array.from(unit).length)))
    .slice(0, length)
    .join("")
    .trim();

/** Ten seats and ten rounds in a repo with the longest name, with every text at its limit. */
function largest(fill, rounds) {
  const seats = Array.from({ length: 10 }, (_, index) => ({
    profile: { id: `agt_${index}`, name: `${index}${fill(99)}`, persona: fill(2_000) },
    maintainer: false,
  }));
  const url = `https://github.com/${"o".repeat(39)}/${"r".repeat(100)}/issues/123456`;
  const precedents = Array(3).fill({ title: fill(4_000), url, decision: fill(2_000), state: "confirmed" });
  precedents.push({ ...precedents[0], state: fill(60), challenged: true, reasons: fill(1_500) });
  const scene = new Scene(
    seats[0],
    { mode: "hybrid", rounds },
    { question: fill(4_000), description: fill(8_000), precedents },
  );
  scene.commentId = 9_000_000_000;
  const placed = () => ({ ...scene, debate: { ...scene.debate, url } });
  const comments = { opened: `${boardOf(placed())}${commentOf(placed())}` };
  for (const seat of seats) scene.do(seat, "join", { stance: fill(500) });
  comments.joined = commentOf(placed());
  const exhibits = Array(20).fill({ kind: "file", name: fill(300), url });
  scene.do(owner, "join", { role: "moderator" }).do(owner, "start", { exhibits });
  const text = fill(20_000);
  for (let round = 1; round <= rounds; round += 1) {
    for (const seat of seats) scene.do(seat, "argue", { text: round === 1 ? text : "More." });
    if (round === 1) comments.argued = commentOf(placed());
    if (round < rounds) scene.do(owner, "rule", { text: "So far.", findings: {} });
  }
  const claims = Array(20).fill({ text: fill(100), citations: Array.from({ length: 30 }, (_, index) => index + 1) });
  scene.do(owner, "rule", { text, findings: { claims, dissent: fill(300) } });
  comments.ruled = commentOf(placed());
  const findings = Buffer.from(JSON.stringify(scene.events.at(-1).findings)).toString("base64url");
  comments.replay = replyOf(placed(), { to: owner.profile, kind: "replay", round: 1 });
  scene.do(owner, "override", { text: fill(2_000), reason: fill(2_000) });
  comments.settled = commentOf(placed());
  scene.events = [{ type: "filed", filing: { path: "0001-a.md", because: "agent_owner" } }];
  comments.filed = commentOf(placed(), { decisionRecord: fill(70_000) });
  return { comments, board: boardOf(placed()), text, findings };
}

describe.each([
  ["astral", "😀"],
  ["escaped", "|*@a"],
  ["hostile", HOSTILE],
])("%s text at every limit", (_, unit) => {
  it("fits, and keeps its passages whole", () => {
    const { comments, board, text, findings } = largest(filler(unit), 10);
    expect(Object.keys(comments).filter((name) => comments[name].length > 65_536 - 6_000)).toEqual([]);
    expect(comments.ruled.length + findings.length).toBeLessThan(65_536 - 3_000);
    expect(readPassages(comments.argued).get("text")).toBe(text);
    expect(readPassages(comments.ruled).get("text")).toBe(text);
    expect(board.length).toBeLessThan(12_000);
  });
});

it("lets no outside text mention, reference, load or close anything", () => {
  const { comments, board } = largest((length) => HOSTILE.slice(0, length), 1);
  for (const markdown of [...Object.values(comments), board]) {
    const html = micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
    const prose = html.replace(/<code[\s\S]*?<\/code>/g, "");
    expect(prose).not.toMatch(/@octocat|#1\b|<img/);
    expect(prose.split("<details>").length).toBe(prose.split("</details>").length);
  }
});
