import { parseIssue } from "../../commands/form.ts";
import type { Instruction } from "../../commands/instruction.ts";
import type { Issue, IssueEvent } from "../../github/shapes.ts";
import { isCourtLabel } from "../../render/board/labels.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { isClerkText } from "../../store/record.ts";
import { COURT_LABEL } from "../../store/store.ts";
import { asPosted } from "../moves/as-posted.ts";
import { isHint, mayHoldCommands } from "./meant-for-court.ts";
import type { Request } from "./respond.ts";

/** A request that is not a comment: the issue form, commands in the issue's body, or the label. */
export type Trigger = Request & { at: number };

const OPEN: Instruction = { type: "open", settings: {} };
/** A label chosen while filing an issue is dated this close to it. */
const SAME_MOMENT_MS = 1_000;

const labellings = new WeakMap<Issue, IssueEvent | undefined>();

export function instructionsInBody(issue: Issue): Instruction[] {
  if (!mayHoldCommands(issue)) return [];
  const { fromForm, instructions } = parseIssue(issue.title, issue.body);
  if (!fromForm && !issue.labels.includes(COURT_LABEL)) return instructions;
  // The text is a debate's description, which may speak of a command in passing.
  const meant = instructions.filter((instruction) => !isHint(instruction) && instruction.type !== "aside");
  return fromForm && !meant.some((instruction) => "settings" in instruction) ? [OPEN, ...meant] : meant;
}

/** For an issue that holds no debate. */
export async function findTrigger(thread: IssueThread): Promise<Trigger | undefined> {
  const { issue, head } = thread;
  // Status labels with no record to match are another clerk's debate, or one whose records were all deleted.
  const taken = issue.labels.some((label) => label !== COURT_LABEL && isCourtLabel(label));
  if (issue.closed || taken || thread.lost || isClerkText(issue.body)) return undefined;
  const inBody = instructionsInBody({ ...issue, body: await asPosted(issue.body) });
  const filed = !head &&
    inBody.length > 0 &&
    issue.author && { by: issue.author, at: issue.createdAt, withTheIssue: true };
  const isLabelled = issue.labels.includes(COURT_LABEL);
  const mayOpen = inBody.some((instruction) => "settings" in instruction || instruction.type === "mistake");
  if (filed && (mayOpen || !isLabelled)) return { ...filed, instructions: inBody };
  if (!isLabelled) return undefined;

  const { id = 0, actor: by = issue.author, createdAt: at = issue.createdAt } = (await labellingOf(thread)) ?? {};
  const key = `label:${id}`;
  const withTheIssue = by?.id === issue.author?.id && at - issue.createdAt <= SAME_MOMENT_MS;
  if (filed) return { ...filed, instructions: withTheIssue ? [OPEN, ...inBody] : inBody };
  // A form's own label was answered along with the form.
  const answered = (withTheIssue && inBody.length > 0) || thread.chain.links.some(({ record }) => record.key === key);
  return by && !answered ? { by, at, instructions: [OPEN], withTheIssue, key } : undefined;
}

async function labellingOf({ issue, store }: IssueThread): Promise<IssueEvent | undefined> {
  if (!labellings.has(issue)) labellings.set(issue, await store.repo.issues.lastLabelling(issue.number, COURT_LABEL));
  return labellings.get(issue);
}
