import { describe, expect, it } from "vitest";
import { renderBoard } from "../../src/render/board/board.ts";
import { isCourtLabel, labelStyle, labelsFor } from "../../src/render/board/labels.ts";
import { explain } from "../../src/render/explain.ts";
import { catalogueFor } from "../../src/render/languages/catalogue.ts";
import { decisionOf, messageKind, messageText, speakerName } from "../../src/render/plain.ts";
import { Scene } from "../support/scene.ts";
import { REFUSALS } from "./refusals.ts";
import { ada, bo, commentOf, duel, hybrid, owner } from "./stage.ts";

describe("languages", () => {
  it.each([
    [undefined, "en"],
    ["French mixed with Moroccan Darija", "fr"],
    ["Darija, FRANÇAIS et anglais", "fr"],
    ["en français", "fr"],
    ["English with some Russian", "en"],
    ["по-русски", "ru"],
    ["ru", "ru"],
    ["fr-CA", "fr"],
    ["Belarussian", "en"],
    ["Frisian", "en"],
  ])("%s is read as %s", (language, code) => expect(catalogueFor(language).code).toBe(code));

  it("counts in Russian", () => {
    expect([1, 3, 5, 11, 21].map(catalogueFor("ru").board.rounds)).toEqual([
      "1 раунд",
      "3 раунда",
      "5 раундов",
      "11 раундов",
      "21 раунд",
    ]);
  });
});

it("links what is cited or exhibited with no backlink, and the debate's own comments directly", () => {
  const at = (path) => `https://github.com/acme/shop/${path}`;
  const checks = ["issues/3#issuecomment-9", "issues/12#issuecomment-8", "blob/c/issues/1"].map((path) => ({
    cited: "it",
    url: at(path),
    result: "verified",
  }));
  const scene = new Scene(owner).do(ada, "join").do(bo, "join");
  scene.do(owner, "start", { exhibits: [{ kind: "pull", name: "#5", url: at("pull/5") }] });
  scene.do(ada, "argue", { text: "Yes.", checks });
  const shown = commentOf(scene) + renderBoard(scene.debate, scene.now);
  for (const path of ["issues/3#issuecomment-9", "pull/5"])
    expect(shown).toContain(`(https://redirect.github.com/acme/shop/${path})`);
  for (const path of ["issues/12#issuecomment-8", "blob/c/issues/1"]) expect(shown).toContain(`(${at(path)})`);
});

describe("labels", () => {
  it("follow a debate from opening to the last word", () => {
    const scene = new Scene(owner, { mode: "hybrid", pace: "guided" });
    const labels = () => labelsFor(scene.debate.snapshot).join(" ").replaceAll("court:", "");
    expect(labels()).toBe("court open");
    scene.do(ada, "join").do(bo, "join").do(owner, "start").do(ada, "argue", { text: "Yes." });
    expect(labels()).toBe("court running round-1 turn-2");
    scene.do(bo, "argue", { text: "No." });
    expect(labels()).toBe("court moderating needs-owner votes-split");
    scene
      .do(owner, "next")
      .do(ada, "argue", { text: "Agreed.", support: "Bo" })
      .do(owner, "decide")
      .do(undefined, "conclude");
    expect(labels()).toBe("court concluded votes-unanimous consensus");
    scene.do(owner, "confirm");
    expect(labels()).toBe("court concluded votes-unanimous consensus confirmed");
  });

  it("mark a debate that ended early", () => {
    expect(labelsFor(new Scene(owner).do(owner, "exit").debate.snapshot)).toEqual([
      "court",
      "court:concluded",
      "court:no-decision",
    ]);
  });

  it("tell Court's own from everyone else's", () => {
    const names = ["Court", "COURT:Turn-10", "court:turn-11", "court:agents", "court:foo", "bug"];
    expect(names.filter(isCourtLabel)).toEqual(["Court", "COURT:Turn-10"]);
    expect(labelStyle("court:round-2")).toEqual({ color: "c5def5", description: "Round 2 is being argued" });
    expect(labelStyle("court:agents").description).toContain("registry");
  });
});

describe("explain", () => {
  it("words every refusal for the bridge", () => {
    const lines = REFUSALS.map((refusal) => {
      const { status, code, error } = explain(refusal);
      return `- ${refusal.refused} → ${status} ${code}: ${error}\n`;
    });
    return expect(lines.join("")).toMatchFileSnapshot("goldens/explanations.md");
  });

  it("passes on when to try again", () => {
    expect(explain({ refused: "github_unavailable", retryAfterSec: 30 })).toMatchObject({
      status: 503,
      retryAfterSec: 30,
    });
  });
});

describe("plain text", () => {
  it("gives speeches as stored and words the rest", () => {
    const { debate } = duel();
    const told = debate.transcript.map((entry) => [
      messageKind(entry),
      speakerName(debate, entry),
      messageText(debate, entry),
    ]);
    expect([1, 2, 3, 7, 8, 9].map((index) => told[index])).toEqual([
      ["argument", "Ada", "Redis has **headroom** that Postgres lacks.\n\n- Ask @octocat about #1."],
      ["summary", "arbiter", "Durability stands against headroom."],
      ["system", "Court", "dana asks lee and Ada: What is the peak load?"],
      ["system", "Court", "lee missed the deadline, so the turn was skipped."],
      ["system", "Court", expect.stringContaining("the provider refused the key (local/judge, 401)")],
      ["verdict", "arbiter", "Move the queue to Postgres."],
    ]);
    expect(messageText(debate, { ...debate.transcript[0], mark: "deleted" })).toBe("This text was deleted.");
  });

  it("gives the decision in each state", () => {
    expect(decisionOf(new Scene(owner).debate)).toBeUndefined();
    expect(decisionOf(new Scene(owner).do(owner, "exit").debate)).toEqual({ state: "none" });
    expect(decisionOf(hybrid().debate)).toEqual({
      state: "proposed",
      text: "“Postgres”. Ada leads with 2 of 3 votes.",
    });
    expect(decisionOf(duel().do(owner, "confirm").debate)).toEqual({
      state: "confirmed",
      text: "Move the queue to Postgres.",
      by: "dana",
    });
    const override = { text: "Wait.", reason: "Freeze." };
    expect(decisionOf(duel().do(owner, "override", override).debate)).toEqual({
      state: "overridden",
      ...override,
      by: "dana",
    });
  });
});
