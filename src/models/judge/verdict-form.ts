import type { z } from "zod";
import type { Exhibit } from "../../debate/evidence.ts";
import type { Findings } from "../../debate/ruling.ts";
import type { Assignment } from "../assignment.ts";
import type { VerdictAnswer } from "./answers.ts";
import type { BlindReading } from "./blind-reading.ts";
import type { Checker } from "./checker.ts";

/** What a model that judges is asked for, and how its answer is read. */
export interface VerdictForm {
  schema(winner: z.ZodType<string>, assignment: Assignment): z.ZodType<VerdictAnswer>;
  /** Whether the judge gets an exhibit whole, or only what the arguments cite of it. */
  reads(exhibit: Exhibit): boolean;
  /** What the judge must know about the seats. */
  guidance?: string;
  /** When the judge is to name no winner. */
  noWinnerIf: string;
  /** The seats that may win. */
  candidates(reading: BlindReading): string[];
  /** The fewest seats that must have argued for a winner to be named. */
  fewestHeard: number;
  /** The judge is asked again if it leaves out the dissent or a speaker's case. */
  needsEachCase: boolean;
  /** Whether the judge holds that a run would have settled a point. */
  needsRun?(answer: VerdictAnswer): boolean;
  /** The findings that only this form has. */
  ownFindings?(answer: VerdictAnswer, checker: Checker): Partial<Omit<Findings, "confidence">>;
  /** Makes the two passes, one for each order of the debate. */
  makeBoth<Pass>(first: () => Promise<Pass>, second: () => Promise<Pass>): Promise<[Pass, Pass]>;
}
