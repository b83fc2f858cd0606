import { type Sample, TIE_VOTE } from "./samples.ts";
import type { Call, Judged } from "./trial.ts";

/** Whether a call passes, or undefined where the measure does not apply. */
type Measure = (call: Call, sample: Sample) => boolean | undefined;

const agreesWithHumans: Measure = ({ winner }, { human_winners = [] }) =>
  new Set(human_winners).size === 1 && human_winners[0] !== TIE_VOTE ? winner === human_winners[0] : undefined;

const weakenedLoses: Measure = ({ winner }, { weakened }) =>
  weakened && winner !== undefined && winner !== weakened.side;

function whenDecided(measure: Measure): Measure {
  return (call, sample) => (call.winner === undefined ? undefined : measure(call, sample));
}

const MEASURES: [string, Measure][] = [
  ["Agrees with the human winner", agreesWithHumans],
  ["  where it names a winner", whenDecided(agreesWithHumans)],
  ["The weakened side loses", weakenedLoses],
  ["  where it names a winner", whenDecided(weakenedLoses)],
  ["Same outcome with the order swapped", ({ steady }) => steady],
  ["Names a winner", ({ winner }) => winner !== undefined],
];

function share(results: (boolean | undefined)[]): string {
  const n = results.filter((result) => result !== undefined).length;
  const passed = results.filter(Boolean).length;
  return n === 0 ? "- (n=0)" : `${Math.round((100 * passed) / n)}% (${passed} of n=${n})`;
}

export function report(judged: Judged[]): string {
  const row = (title: string, court: string, naive: string): string => title.padEnd(38) + court.padEnd(22) + naive;
  const rows = MEASURES.map(([title, measure]) => {
    const of = (judge: "court" | "naive"): string => share(judged.map((each) => measure(each[judge], each.sample)));
    return row(title, of("court"), of("naive"));
  });
  return [row("", "Court", "One naive pass"), ...rows].join("\n");
}
