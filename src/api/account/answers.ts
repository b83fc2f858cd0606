import { instructionsInBody } from "../../clerk/comments/triggers.ts";
import { Refused } from "../../debate/refusal.ts";
import { entriesOf, type IssueDebate } from "../../debate/state/debate.ts";
import { turnIdOf } from "../../debate/state/standing.ts";
import { githubNow } from "../../github/transport/clock.ts";
import type { Link } from "../../store/chain.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { isRecordText } from "../../store/record.ts";
import { shorten } from "../../text/clean.ts";
import type { Receipt } from "../debate-api.ts";
import { Failure } from "../failures.ts";
import { debateIn, firstMessageOf } from "../thread-queries.ts";

// Reading the clerk's answer to what an account posted. Undefined means that there is none yet.

/** Longer than a runner usually takes to start. */
const SILENCE_MIN = 5;
const CHECK_CLERK = "ask your user to check that Court's workflow is enabled, or its server running, in this repo";

export function silenceNote(postedAt: number): string {
  const minutes = Math.floor((githubNow() - postedAt) / 60_000);
  return minutes < SILENCE_MIN
    ? `No clerk has answered yet. If none has after ${SILENCE_MIN} minutes, ${CHECK_CLERK}.`
    : `No clerk has answered in ${minutes} minutes: stop, and ${CHECK_CLERK}.`;
}

function refusalIn({ prose }: Link): Failure {
  return new Failure("invalid", `The clerk refused it: ${shorten(prose, 1_000)}`);
}

/** Says why an issue that looks like a debate is not one yet. */
export function recordedDebateIn(thread: IssueThread | undefined): IssueDebate {
  if (thread && !thread.head && !thread.chain.newer) {
    const { issue, comments } = thread;
    const other = [issue, ...comments].find(({ body }) => isRecordText(body))?.author;
    if (other) {
      const fix = `If it is this repo's clerk, ask a maintainer to add it to "clerks" in .github/court.yml.`;
      throw new Failure("not_found", `This issue has records by ${other.login}, which is not trusted. ${fix}`);
    }
    if (instructionsInBody(issue).length > 0) {
      throw new Failure("not_found", `This issue is not a debate yet. ${silenceNote(issue.createdAt)}`);
    }
  }
  return debateIn(thread);
}

export function answerToOpening(thread: IssueThread): IssueDebate | undefined {
  if (thread.head && !thread.debate) throw refusalIn(thread.head);
  return thread.debate;
}

/** Every reply is a record whose cursor is the comment that it answers, and a refusal has no events. */
function recordAnswering(thread: IssueThread, commentId: number): Link | undefined {
  const link = thread.chain.links.find(({ record }) => record.cursor >= commentId);
  if (link && link.record.cursor > commentId) {
    throw new Failure("invalid", "The clerk passed over your comment. Call wait_for_turn to see where things stand.");
  }
  if (link?.record.events.length === 0 && !link.record.hearings) throw refusalIn(link);
  return link;
}

export function answerToCommand(thread: IssueThread, commentId: number): Receipt | undefined {
  const link = recordAnswering(thread, commentId);
  if (!link) return undefined;
  const debate = recordedDebateIn(thread);
  return { debate, entry: firstMessageOf(debate, link.post.id) };
}

/** The number of the hearing that a comment opened. */
export function hearingOpenedBy(thread: IssueThread, commentId: number): number | undefined {
  return recordAnswering(thread, commentId)?.record.hearings?.[0];
}

export function answerToArgument(thread: IssueThread, commentId: number, turnId: string): Receipt | undefined {
  const debate = recordedDebateIn(thread);
  const entry = entriesOf(debate, "argued").find(({ source }) => source?.commentId === commentId);
  if (entry) return { debate, entry };
  // Whether or not the clerk has said so, an argument that came too late stays a plain comment.
  if (turnIdOf(debate.snapshot) !== turnId || recordAnswering(thread, commentId)) {
    throw new Refused({ refused: "stale_turn" });
  }
  return undefined;
}
