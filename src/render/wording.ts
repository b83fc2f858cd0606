import type { Refusal } from "../debate/refusal.ts";

export type RefusalOf = { [Each in Refusal as Each["refused"]]: Each };

/** One entry for every refusal, so that a new one fails to compile until each reader has words for it. */
export type Wording<Result> = { [Kind in keyof RefusalOf]: (facts: RefusalOf[Kind]) => Result };

export function word<Result, Kind extends keyof RefusalOf>(
  wording: Wording<Result>,
  refusal: RefusalOf[Kind] & { refused: Kind },
): Result {
  return wording[refusal.refused](refusal);
}
