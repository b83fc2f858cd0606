import type { MoveOf } from "../../debate/moves.ts";
import { readAnswer } from "../answer.ts";
import type { Assignment } from "../assignment.ts";
import { fitPrompt } from "../dossier.ts";
import { SummaryAnswer } from "./answers.ts";
import { readBlind } from "./blind-reading.ts";
import { Checker, LENGTH } from "./checker.ts";
import { summaryPrompt } from "./prompts.ts";

export function sumUp(assignment: Assignment): Promise<MoveOf<"rule">> {
  const { debate, model, caller } = assignment;
  // A summary names no winner, so one pass will do. Its order alternates by round.
  const reading = readBlind(assignment, debate.snapshot.round.number % 2 === 1 ? "forward" : "swapped");
  const { prompt, shortened } = fitPrompt(
    reading.dossier,
    (dossier) => summaryPrompt(reading.brief, dossier),
    assignment,
  );
  return caller.ask<MoveOf<"rule">>(model, prompt, (reply) => {
    const { value: answer, complaint } = readAnswer(reply, SummaryAnswer);
    if (!answer) return { complaint };
    const checker = new Checker(assignment, reading);
    const text = checker.prose(answer.summary, LENGTH.text);
    if (!text) return { complaint: 'It had no "summary" in your own words.' };
    const findings = {
      claims: checker.claims(answer.claims),
      unresolved: checker.list(answer.unresolved_questions, LENGTH.line),
      decisions: checker.list(answer.decisions, LENGTH.line),
      consensus: answer.consensus,
    };
    const method = { models: [model], passes: 1, agreeing: 1, dropped: checker.dropped, shortened };
    return { value: { type: "rule", text, findings: { ...findings, method } } };
  });
}
