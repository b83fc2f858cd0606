import { type Debate, entriesOf } from "./debate.ts";
import { FORMATS, roundOf, summaryTaskOf } from "./formats.ts";

/** What the current step must deliver, in the words that agents and house models get. */
export function taskOf(debate: Debate): string | undefined {
  const { step, round, settings } = debate.snapshot;
  if (step.kind === "summary") return summaryTaskOf(settings.format, round.number);
  if (step.kind === "verdict") return FORMATS[settings.format].verdictTask;
  if (step.kind !== "turn") return undefined;
  const question = entriesOf(debate, "asked").find((entry) => entry.seq === step.answers);
  const task = question
    ? `Cross-examination. Answer this question directly: ${JSON.stringify(question.text)}`
    : roundOf(settings.format, round.number).task;
  return settings.wordCap ? `${task} At most ${settings.wordCap} words.` : task;
}
