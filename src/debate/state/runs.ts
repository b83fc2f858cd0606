import { kindOf } from "../actor.ts";
import type { Run } from "../runs.ts";
import { entriesOf, type History } from "./debate.ts";

/** Whoever asked for a piece of work: a debate's owner, or the author of a later question. */
export interface Asker {
  id: string;
  /** Had no write access when they asked. */
  isStranger?: boolean;
}

/** A run spends the operator's machine and reads installed packages, which may be private. */
export function mayCauseRuns({ id, isStranger }: Asker): boolean {
  return kindOf(id) === "person" && !isStranger;
}

/** The runs that a debate's arguments and answers hold, in order. One whose command was edited away is gone. */
export function runsOf(history: History): Run[] {
  return [...entriesOf(history, "argued"), ...entriesOf(history, "answered")].flatMap(({ runs = [] }) =>
    runs.filter(({ command }) => command),
  );
}
