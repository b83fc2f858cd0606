import type { ClerkCommand } from "../debate/command.ts";
import type { Case } from "../debate/debate.ts";
import { pendingWork } from "../debate/pending-work.ts";
import { fileDecision } from "../decisions/filing.ts";
import { MAX_COMMENTS } from "../github/comments.ts";
import { GitHubError } from "../github/error.ts";
import type { Comment } from "../github/shapes.ts";
import { type BoardMark, isClerkText, supersede } from "../record/record.ts";
import type { CaseFile } from "../store/case-file.ts";
import { DEADLINE_SLACK_MS, reminderAt } from "./deadlines.ts";
import { CONCLUDED_LABEL } from "./docket.ts";
import { Draft } from "./draft.ts";
import { answer, handleComment } from "./people.ts";
import type { Sitting } from "./sitting.ts";
import { findTrigger } from "./triggers.ts";

/** The debate is cut short while there is still room for the verdict and the last word. */
export const NEARLY_FULL = MAX_COMMENTS - 50;

/** A fuse: no fault of Court's own may fill an issue with comments. */
const MAX_STEPS_IN_PLACE = 10;

/** Does everything that the issue, as last read, is owed. A second call writes nothing. */
export async function reconcile(sitting: Sitting, file: CaseFile): Promise<void> {
  if (file.chain.newer) return sitting.clerk.reportNewerRecord(file);
  if (sitting.clerk.docket.isTwin(sitting.number)) return retireTwin(file);
  // Each step writes at most one record, and may lose a race, so the next is chosen afresh.
  for (let steps = 0; !file.chain.newer; steps += 1) {
    const unread = nextComment(sitting, file)?.id;
    if (!(await takeStep(sitting, file))) return;
    if (nextComment(sitting, file)?.id !== unread) steps = 0;
    if (steps > MAX_STEPS_IN_PLACE) throw new Error("the clerk keeps writing without getting any further");
  }
}

function nextComment({ passedOver }: Sitting, file: CaseFile): Comment | undefined {
  const cursor = Math.max(file.cursor, passedOver);
  return file.comments.find(
    ({ id, body, author }) => id > cursor && !(isClerkText(body) && file.store.clerks.has(author)),
  );
}

async function takeStep(sitting: Sitting, file: CaseFile): Promise<boolean> {
  const comment = nextComment(sitting, file);
  const draft = file.debate && (await draftBefore(sitting, file, file.debate, comment));
  if (draft && !draft.isEmpty) {
    await sitting.commit(file, draft);
    return true;
  }
  const trigger = file.debate ? undefined : await findTrigger(file);
  if (trigger && trigger.at <= (comment?.createdAt ?? trigger.at)) {
    if ((await answer(sitting, file, trigger)) !== "passed_over") return true;
  }
  if (comment) await handleComment(sitting, file, comment);
  return comment !== undefined || (await sitting.house.deliver(file));
}

/** The clerk's own record that must come before `comment` or, with no comment left, before it rests. */
async function draftBefore(
  sitting: Sitting,
  file: CaseFile,
  debate: Case,
  comment: Comment | undefined,
): Promise<Draft | undefined> {
  const draft = new Draft(debate);
  draft.holdsBoard = !file.boardHost;
  const lost = file.lost ?? lostVerdict(file, debate);
  if (lost) {
    const { outcome, round } = debate.snapshot;
    const place = { seq: lost.lastSeq + 1, round: round.number, stepNumber: lost.stepNumber + 1 };
    return draft.add([{ type: "undone", ...place, concludes: lost.outcome && !outcome ? true : undefined }]);
  }
  if (draft.holdsBoard) return draft;
  const command = commandDue(sitting, file, debate, comment);
  if (command) return draft.apply(command);
  if (comment || pendingWork(debate.snapshot)?.kind !== "file") return undefined;
  return draft.apply({ type: "file", filing: await fileDecision(file.store.repo, debate) });
}

/** With the board deleted too, only the label remembers that the debate had finished. */
function lostVerdict(
  file: CaseFile,
  { snapshot }: Case,
): Pick<BoardMark, "lastSeq" | "stepNumber" | "outcome"> | undefined {
  if (file.boardHost || snapshot.outcome || !file.issue.labels.includes(CONCLUDED_LABEL)) return undefined;
  const outcome = { state: "none", consensus: false, final: false, filed: false } as const;
  return { lastSeq: snapshot.lastSeq + 1, stepNumber: snapshot.stepNumber + 1, outcome };
}

function commandDue(sitting: Sitting, file: CaseFile, { snapshot }: Case, comment?: Comment): ClerkCommand | undefined {
  if (snapshot.outcome) return undefined;
  if (pendingWork(snapshot)?.kind === "conclude") return { type: "conclude" };
  const { deadline } = sitting;
  // A comment is on time by its own date. Silence counts only once a read has confirmed it.
  const late = deadline && deadline.at <= Date.now();
  if (comment) return late && comment.createdAt > deadline.at ? deadline.command : undefined;
  if (file.issue.closed) return { type: "close" };
  if (file.comments.length >= NEARLY_FULL) return { type: "cut_short" };
  if (late) return file.readAt >= deadline.at + DEADLINE_SLACK_MS ? deadline.command : undefined;
  const remind = (reminderAt(snapshot) ?? Number.POSITIVE_INFINITY) <= file.readAt;
  return remind && file.store.repo.github.waitSec("reply") <= 0 ? { type: "remind" } : undefined;
}

/** No caller was ever given this issue's number. */
async function retireTwin({ issue, store }: CaseFile): Promise<never> {
  for (const label of issue.labels) await store.repo.labels.remove("opening", issue.number, label);
  await store.repo.issues.update("opening", issue.number, { body: supersede(issue.body), state: "closed" });
  throw new GitHubError("gone", "the issue is a second copy of a debate");
}
