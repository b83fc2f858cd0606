import { kindOf } from "../actor.ts";
import type { Findings } from "../ruling.ts";
import { Shortfall } from "../shortfalls.ts";
import { type Debate, entriesOf } from "./debate.ts";

// How a debate went, as far as that bears on how much its ruling is worth.

/** Those of its turns and of the ruling with these findings, each once. */
export function shortfallsOf(debate: Debate, { shortfalls = [] }: Pick<Findings, "shortfalls">): Shortfall[] {
  const { seats } = debate.snapshot;
  const met = new Set([...entriesOf(debate, "argued").flatMap((entry) => entry.shortfalls ?? []), ...shortfalls]);
  const spokeLater = (actorId: string, round: number): boolean =>
    entriesOf(debate, "argued").some((entry) => entry.speakerId === actorId && entry.round === round);
  const lostTurn = entriesOf(debate, "model_failed").some(
    ({ actorId, round }) => seats.some(({ id }) => id === actorId) && !spokeLater(actorId, round),
  );
  if (lostTurn) met.add("round_failed");
  return Shortfall.options.filter((shortfall) => met.has(shortfall));
}

/** The model that argued every seat and then ruled, if one did. */
export function soleModelOf(debate: Debate, { method }: Pick<Findings, "method">): string | undefined {
  const argued = entriesOf(debate, "argued").map(({ model }) => model);
  const isAllHouse = method && argued.length > 0 && debate.snapshot.seats.every(({ id }) => kindOf(id) === "house");
  const [only, ...others] = new Set([...argued, ...(method?.models ?? [])]);
  return isAllHouse && others.length === 0 ? only : undefined;
}
