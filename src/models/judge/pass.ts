import { confidenceCap } from "../../debate/grounds.ts";
import type { Findings, SideSummary } from "../../debate/ruling.ts";
import type { Debate } from "../../debate/state/debate.ts";
import { cleanLine } from "../../text/clean.ts";
import { readAnswer } from "../answer.ts";
import type { Assignment } from "../assignment.ts";
import { type Dossier, fitPrompt } from "../dossier.ts";
import type { Prompt } from "../prompt.ts";
import { NO_WINNER, type VerdictAnswer, winnerAmong } from "./answers.ts";
import { type BlindReading, type Order, readBlind } from "./blind-reading.ts";
import { Checker, LENGTH } from "./checker.ts";
import { verdictPrompt, wordingPrompt } from "./prompts.ts";
import { verdictFormOf } from "./verdict-table.ts";

/** One model's checked ruling on one order of the debate. */
export interface Pass {
  model: string;
  text: string;
  findings: Omit<Findings, "decisions" | "method"> & { confidence: number };
  dropped: number;
  shortened: boolean;
}

const REASONS = 3;

function sidesIn(answer: VerdictAnswer, { mask, brief }: BlindReading, checker: Checker): SideSummary[] {
  const cell = (text: string): string => cleanLine(checker.prose(text, LENGTH.line));
  return brief.snapshot.seats.flatMap(({ id }) => {
    const side = answer.sides?.find(({ seat }) => seat === mask.letterOf(id));
    if (!side) return [];
    return {
      seatId: id,
      mainArgument: cell(side.main_argument),
      concession: cell(side.concession ?? ""),
      risk: cell(side.risk),
    };
  });
}

function reasonsIn(answer: VerdictAnswer, checker: Checker): Pick<Findings, "reasons" | "grounds"> {
  const kept = answer.reasons.slice(0, REASONS).flatMap((reason) => {
    const [text] = checker.list([reason.text], LENGTH.reason);
    return text ? { text, ground: checker.grounds(reason) } : [];
  });
  return { reasons: kept.map(({ text }) => text), grounds: kept.map(({ ground }) => ground) };
}

function findingsIn(debate: Debate, answer: VerdictAnswer, reading: BlindReading, checker: Checker): Pass["findings"] {
  const reasons = reasonsIn(answer, checker);
  return {
    claims: checker.claims(answer.claims),
    unresolved: checker.list(answer.unresolved_questions, LENGTH.line),
    consensus: answer.consensus,
    winnerId: reading.mask.seatOf(answer.winner),
    ...reasons,
    confidence: Math.min(answer.confidence, confidenceCap(debate, reasons)),
    dissent: checker.prose(answer.dissent, LENGTH.paragraph) || undefined,
    conditions: checker.prose(answer.conditions, LENGTH.paragraph) || undefined,
    sides: sidesIn(answer, reading, checker),
    ...verdictFormOf(reading.brief.snapshot).ownFindings?.(answer, checker),
  };
}

/** With `voted`, the outcome is given and the model only words it. */
export function makePass(assignment: Assignment, order: Order, voted?: { winnerId?: string }): Promise<Pass> {
  const { debate, model, caller, runsOff } = assignment;
  const form = verdictFormOf(debate.snapshot);
  const reading = readBlind({ ...assignment, exhibits: assignment.exhibits.filter(form.reads) }, order);
  const { mask, speakers, brief } = reading;
  const given = voted && (voted.winnerId ? mask.letterOf(voted.winnerId) : NO_WINNER);
  const winners = given ? [given] : [...form.candidates(reading).map((id) => mask.letterOf(id)), NO_WINNER];
  const schema = form.schema(winnerAmong(winners), assignment);
  const write = (dossier: Dossier): Prompt =>
    given ? wordingPrompt(brief, given, schema, dossier) : verdictPrompt(brief, schema, dossier);
  const { prompt, shortened } = fitPrompt(reading.dossier, write, assignment);

  return caller.ask<Pass>(model, prompt, (reply) => {
    const { value: answer, complaint } = readAnswer(reply, schema);
    if (!answer) return { complaint };
    const checker = new Checker(assignment, reading);
    const text = checker.prose(answer.decision, LENGTH.text);
    if (!text) return { complaint: 'It had no "decision" in your own words.' };
    const findings = findingsIn(debate, answer, reading, checker);
    if (runsOff && form.needsRun?.(answer)) assignment.onShortfall?.(`no_runs_in_${runsOff}`);
    const missing = [
      answer.reasons.length === 0 && "reasons",
      form.needsEachCase && !answer.dissent && "dissent",
      form.needsEachCase && (answer.sides?.length ?? 0) < speakers.length && "sides",
    ].filter(Boolean);
    return {
      value: { model, text, findings, dropped: checker.dropped, shortened },
      complaint: missing.length > 0 ? `It left out: ${missing.join(", ")}.` : undefined,
    };
  });
}
