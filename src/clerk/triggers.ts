import { parseIssue } from "../commands/form.ts";
import type { Instruction } from "../commands/instruction.ts";
import type { Issue, IssueEvent, User } from "../github/shapes.ts";
import { isClerkText } from "../record/record.ts";
import { isCourtLabel } from "../render/labels.ts";
import type { CaseFile } from "../store/case-file.ts";
import { COURT_LABEL } from "./docket.ts";
import { answer } from "./people.ts";
import type { Sitting } from "./sitting.ts";

/** A request that is not a comment: the issue form, commands that lead the issue's body, or the label. */
export interface Trigger {
  by: User;
  at: number;
  instructions: Instruction[];
  withTheIssue: boolean;
}

const OPEN: Instruction = { type: "open", options: {} };
/** A label chosen while filing an issue is dated this close to it. */
const SAME_MOMENT_MS = 1_000;

const labellings = new WeakMap<Issue, IssueEvent | undefined>();

export function instructionsInBody({ title, body }: Issue): Instruction[] {
  const { fromForm, instructions } = parseIssue(title, body);
  return instructions.length === 0 && fromForm ? [OPEN] : instructions;
}

/** For an issue that holds no debate. */
export async function findTrigger(file: CaseFile): Promise<Trigger | undefined> {
  const { issue, head } = file;
  // Status labels with no record to match are another clerk's debate, or one whose records were all deleted.
  const taken = issue.labels.some((label) => label !== COURT_LABEL && isCourtLabel(label));
  if (issue.closed || taken || file.lost || isClerkText(issue.body)) return undefined;
  const instructions = head ? [] : instructionsInBody(issue);
  if (instructions.length > 0 && issue.author) {
    return { by: issue.author, at: issue.createdAt, instructions, withTheIssue: true };
  }
  if (!issue.labels.includes(COURT_LABEL)) return undefined;

  if (!labellings.has(issue))
    labellings.set(issue, await file.store.repo.issues.lastLabelling(issue.number, COURT_LABEL));
  const { actor: by = issue.author, createdAt: at = issue.createdAt } = labellings.get(issue) ?? {};
  if (!by || (head && at <= head.post.createdAt)) return undefined;
  const withTheIssue = by.id === issue.author?.id && at - issue.createdAt <= SAME_MOMENT_MS;
  return { by, at, instructions: [OPEN], withTheIssue };
}

/** False if it was passed over without a record. */
export async function handleTrigger(sitting: Sitting, file: CaseFile, trigger: Trigger): Promise<boolean> {
  return (await answer(sitting, file, trigger)) !== "passed_over";
}
