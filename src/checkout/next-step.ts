import type { IssueDebate } from "../debate/state/debate.ts";

export function noSuchHearing(name: number | string): string {
  return `This checkout has no hearing ${name}. \`court list\` gives the numbers.`;
}

export function howToGoOn(number: number): string {
  return `If nothing is at work on it, \`court ask --retry ${number}\` goes on with it.`;
}

/** How to get a ruling for a hearing that has none. */
export function nextStepFor({ number, snapshot: { outcome, follows } }: IssueDebate): string {
  if (!outcome) return howToGoOn(number);
  // Asked as a new question, it would lack the new fact and leave the earlier ruling standing.
  const words = follows?.number ? `--reconsider ${follows.number} "NEW FACT"` : '"QUESTION"';
  return `It has ended, so begin again with \`court ask ${words}\`, and any other flags that you gave.`;
}
