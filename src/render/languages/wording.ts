import type { Refusal } from "../../debate/refusal.ts";
import { isOnlyWhen } from "../../debate/rules/table.ts";

export type RefusalOf = { [Each in Refusal as Each["refused"]]: Each };

/** One entry for every refusal, so that a new one fails to compile until each reader has words for it. */
export type Wording<Result> = { [Kind in keyof RefusalOf]: (facts: RefusalOf[Kind]) => Result };

export function word<Result, Kind extends keyof RefusalOf>(
  wording: Wording<Result>,
  refusal: RefusalOf[Kind] & { refused: Kind },
): Result {
  return wording[refusal.refused](refusal);
}

type Obstacle = "not_started" | "over" | "seats_fixed" | "no_verdict" | "preparing" | "no_turn" | "ruling_due";

/** What a wrong status means to the person who ran into it. */
export function obstacleOf({ action, status }: RefusalOf["wrong_status"]): Obstacle {
  if (status === "open") return "not_started";
  if (status === "concluded") return "over";
  if (isOnlyWhen(action, "open")) return "seats_fixed";
  if (isOnlyWhen(action, "concluded")) return "no_verdict";
  if (status === "preparing") return "preparing";
  return action === "argue" ? "no_turn" : "ruling_due";
}
