import { cleanLine, shorten } from "../../text/clean.ts";
import type { DebateEvent } from "../events.ts";
import { type Exhibit, isSameExhibit } from "../evidence.ts";
import { MAX_EXHIBITS } from "../limits.ts";
import type { CommandOf, Decided } from "../moves.ts";
import type { Debate } from "../state/debate.ts";

/** Those that the debate does not hold yet. */
export function newExhibits(debate: Debate, exhibits: Exhibit[]): Exhibit[] {
  return exhibits.filter((exhibit) => !debate.exhibits.some((held) => isSameExhibit(held, exhibit)));
}

/** As many of the readable ones as there is room for. A question that names others is still a question. */
export function exhibitsInPassing(debate: Debate, named: Exhibit[] = []): DebateEvent[] {
  const readable = named.filter(({ problem }) => !problem);
  const room = Math.max(0, MAX_EXHIBITS - debate.exhibits.length);
  const exhibits = newExhibits(debate, readable).slice(0, room);
  return exhibits.length > 0 ? [{ type: "exhibited", exhibits }] : [];
}

/** All that were named, or none. */
export function exhibit(debate: Debate, { text, exhibits: named = [] }: CommandOf<"exhibit">): Decided {
  const [first] = named;
  if (!first) return { refused: "bad_exhibit", name: shorten(cleanLine(text), 100), problem: "not_found" };
  for (const { name, problem } of named) if (problem) return { refused: "bad_exhibit", name, problem };
  const exhibits = newExhibits(debate, named);
  if (exhibits.length === 0) return { refused: "already_an_exhibit", name: first.name };
  if (debate.exhibits.length + exhibits.length > MAX_EXHIBITS) {
    return { refused: "too_many", what: "exhibits", limit: MAX_EXHIBITS };
  }
  return [{ type: "exhibited", exhibits }];
}
