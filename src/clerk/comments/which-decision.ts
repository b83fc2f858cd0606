import type { ActorCommand } from "../../debate/moves.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import type { RepoContext } from "../repo/context.ts";

/** `among` lists the decisions that a command could mean, or all of them if its `#N` names none. */
export type Choice = { meant: IssueDebate | undefined } | { among: IssueDebate[] };

/** The debate that an issue holds, and then the hearings that were asked for in it and are held elsewhere. */
export async function decisionsOn(
  context: RepoContext,
  thread: IssueThread,
  own: IssueDebate | undefined = thread.debate,
): Promise<IssueDebate[]> {
  const elsewhere = await Promise.all([...new Set(thread.hearings)].map((number) => context.read(number)));
  return [own, ...elsewhere].filter((debate) => debate !== undefined);
}

/** The one that a command names by its `number`, or else the only one that `isCandidate`. It never guesses. */
export function chooseDecision(
  decisions: IssueDebate[],
  number: number | undefined,
  isCandidate: (debate: IssueDebate) => boolean,
): Choice {
  if (number !== undefined) {
    const meant = decisions.find((debate) => debate.number === number);
    return meant ? { meant } : { among: decisions };
  }
  const candidates = decisions.filter(isCandidate);
  return candidates.length > 1 ? { among: candidates } : { meant: candidates[0] };
}

/** Whether it was still to be settled when a comment was written, however much later Court reads that comment. */
export function wasUnsettled({ snapshot: { outcome }, lastWord }: IssueDebate, commentId: number | undefined): boolean {
  if (outcome?.supersededBy !== undefined) return false;
  return !outcome?.final || (commentId !== undefined && (lastWord?.commentId ?? 0) > commentId);
}

export function couldMean(
  { type, by, posted }: Pick<ActorCommand, "type" | "by" | "posted">,
  debate: IssueDebate,
): boolean {
  const { outcome, signoff } = debate.snapshot;
  if (!wasUnsettled(debate, posted?.commentId)) return false;
  if (type === "unapprove") return signoff?.approvals.includes(by.profile.id) ?? false;
  return type === "exit" || outcome !== undefined;
}
