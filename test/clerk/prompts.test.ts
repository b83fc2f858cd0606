import { expect, test } from "vitest";
import { startCourt, visible } from "../support/court.ts";
import { startCitingModel } from "../support/hearing.ts";
import { THREE_DECIDERS, teamRepo } from "../support/team.ts";

const FILLED = {
  STANCE: "Keep it",
  DECISION: "Keep it",
  REASON: "it works",
  ARGUMENT: "Simple",
  CONCESSION: "Slow",
  RISK: "Load",
};

const fillIn = (typed) =>
  typed
    .replace(/\b[A-Z]{4,}\b/g, (placeholder) => FILLED[placeholder] ?? placeholder)
    .replaceAll("…", "It works.")
    .replace(/(\w+)(\|\w+)+/g, "$1")
    .replace(/ \[.*/, "");

/** Who answers Court's last comment, and with what: the first thing that it offers, with the placeholders filled in. */
function answerTo(prompt, onlookers) {
  const named = /@(\w+)(?![\s\S]*\n---\n)/.exec(prompt)?.[1] ?? "owner";
  const form = /```text\n([\s\S]*?)\n```/.exec(prompt)?.[1];
  if (form) return [named, fillIn(form)];
  if (prompt.includes("Your next comment is your argument")) return [named, "It works, as I see it."];
  const command = /`(\/court (?!retract)[^`]*)`(?![\s\S]*\n---\n(?![\s\S]*As it was asked))/.exec(prompt)?.[1];
  if (!command) throw new Error(`This offers nothing:\n${prompt}`);
  if (command === "/court rule") return [named, "/court rule\nThey differ on cost."];
  if (command === "/court approve") return [/Waiting for \*\*(\w+)/.exec(prompt)?.[1] ?? "owner", command];
  const isDebater = command.startsWith("/court join") && command.includes("STANCE");
  return [isDebater ? onlookers.shift() : named, fillIn(command)];
}

test.each(
  [
    ["/court open rounds=1", "no model"],
    ["/court open rounds=2 pace=guided", "a model"],
    ["/court open mode=hybrid rounds=1", "no model"],
    ["/court open mode=hybrid rounds=1", "a model"],
    ["/court open duel", "no model"],
    ["/court open duel", "a model"],
    ["/court debate Keep vs Replace pace=guided", "a model"],
    ["/court debate Keep vs Replace", "no model"],
    ["/court propose Keep it", "no model", THREE_DECIDERS.replace("3d", "0")],
  ].map(([first, model, signoff]) => ({ first, model, signoff })),
)("from $first, with $model, typing only what Court offers reaches a decision", async ({ first, model, signoff }) => {
  const variables = model === "a model" ? (await startCitingModel()).env : {};
  const court = await startCourt({ ...teamRepo(signoff), variables });
  const id = await court.openIssue("owner");
  const onlookers = ["pro", "con"];
  let [login, typed] = ["owner", first];
  for (let moves = 0; moves < 25; moves += 1) {
    await court.say(login, id, typed);
    const { decision } = await court.debate(id).catch(() => ({}));
    if (decision?.by) return expect(decision.state).toBeOneOf(["confirmed", "overridden"]);
    [login, typed] = answerTo(visible((await court.github.comments(id)).at(-1).body), onlookers);
  }
  expect.fail(`It goes round in circles, at: ${typed}`);
});
