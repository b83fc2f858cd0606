import type { ClerkCommand } from "../../debate/moves.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { pendingWork } from "../../debate/state/pending-work.ts";
import { MAX_COMMENTS } from "../../github/comments.ts";
import type { Comment } from "../../github/shapes.ts";
import { githubNow } from "../../github/transport/clock.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import type { BoardMark } from "../../store/record.ts";
import { Draft } from "../moves/draft.ts";
import { CONCLUDED_LABEL } from "../repo/debate-index.ts";
import { DEADLINE_SLACK_MS, type Due, reminderAt } from "./deadlines.ts";

/** The debate is cut short while there is still room for the verdict and its sign-off. */
export const NEARLY_FULL = MAX_COMMENTS - 50;

/** The record that Court must write unasked, such as for a deadline, before it handles `comment` or, without one, now. */
export function dueDraft(
  thread: IssueThread,
  debate: IssueDebate,
  deadline: Due | undefined,
  comment?: Comment,
): Draft | undefined {
  const draft = new Draft(debate);
  draft.holdsBoard = !thread.boardHost;
  const lost = thread.lost ?? lostVerdict(thread, debate);
  if (lost) {
    const { outcome, round } = debate.snapshot;
    const place = { seq: lost.lastSeq + 1, round: round.number, stepNumber: lost.stepNumber + 1 };
    return draft.add([{ type: "undone", ...place, concludes: lost.outcome && !outcome ? true : undefined }]);
  }
  if (draft.holdsBoard) return draft;
  const command = commandDue(thread, debate, deadline, comment);
  return command && draft.apply(command);
}

/** With the board deleted too, only the label remembers that the debate had finished. */
function lostVerdict(
  thread: IssueThread,
  { snapshot }: IssueDebate,
): Pick<BoardMark, "lastSeq" | "stepNumber" | "outcome"> | undefined {
  if (thread.boardHost || snapshot.outcome || !thread.issue.labels.includes(CONCLUDED_LABEL)) return undefined;
  const outcome = { state: "none", consensus: false, final: false, filed: false } as const;
  return { lastSeq: snapshot.lastSeq + 1, stepNumber: snapshot.stepNumber + 1, outcome };
}

function commandDue(
  thread: IssueThread,
  { snapshot }: IssueDebate,
  deadline: Due | undefined,
  comment?: Comment,
): ClerkCommand | undefined {
  if (pendingWork(snapshot)?.kind === "conclude") return { type: "conclude" };
  // A comment is on time by its own date. Silence counts only once a read has confirmed it.
  const late = deadline && deadline.at <= githubNow();
  // Comments go before an automatic retry, so that a late `retry` or `skip` still finds the failure that it answers.
  if (comment && deadline?.command.type === "try_again") return undefined;
  if (comment) return late && comment.createdAt > deadline.at ? deadline.command : undefined;
  if (!snapshot.outcome && thread.issue.closed) return { type: "close" };
  if (!snapshot.outcome && thread.comments.length >= NEARLY_FULL) return { type: "cut_short" };
  if (late) return thread.readAt >= deadline.at + DEADLINE_SLACK_MS ? deadline.command : undefined;
  const remind = (reminderAt(snapshot) ?? Number.POSITIVE_INFINITY) <= thread.readAt;
  return remind && thread.store.repo.github.waitSec("reply") <= 0 ? { type: "remind" } : undefined;
}
