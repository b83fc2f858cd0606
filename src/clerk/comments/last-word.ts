import type { ChoosingInstruction } from "../../commands/instruction.ts";
import { decide } from "../../debate/decide.ts";
import type { ActorCommand } from "../../debate/moves.ts";
import { isRefusal, type Refusal } from "../../debate/refusal.ts";
import { verdictOf } from "../../debate/state/debate.ts";
import { githubNow } from "../../github/transport/clock.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { Draft } from "../moves/draft.ts";
import type { LockedIssue } from "../moves/writer.ts";
import { withdrawnApprovals } from "./last-check.ts";
import type { RequestScope } from "./respond.ts";
import { type Detour, originOf } from "./respond.ts";
import { chooseDecision, couldMean, decisionsOn } from "./which-decision.ts";

/** Carries out a command that takes `#N`, on the decision that it means. */
export async function sayLastWord(
  scope: RequestScope,
  { decision: number, ...move }: ChoosingInstruction,
): Promise<Detour | undefined> {
  const { context, thread, draft, by, request } = scope;
  const to = by.profile;
  const command: ActorCommand = { ...move, by, posted: request.comment && originOf(request.comment) };
  const decisions = await decisionsOn(context, thread, draft.debate);
  const choice = chooseDecision(decisions, number, (debate) => couldMean(command, debate));
  if ("among" in choice && choice.among.length > 0) {
    draft.replies.push({ to, kind: "which_decision", command: move.type, asked: number, among: choice.among });
    return undefined;
  }
  const debate = ("meant" in choice && choice.meant) || draft.debate || decisions.at(-1);
  if (!debate || debate === draft.debate) draft.apply(command);
  else if (number === undefined)
    draft.replies.push({ to, kind: "held_elsewhere", hearing: debate, command: move.type });
  else return passOn(scope, debate.number, command);
  return undefined;
}

/**
 * Carries out a command in the issue of the hearing that it names. Until that hearing has recorded or refused it, this
 * returns a task for that issue's queue. The comment is then handled again, and gets its reply.
 */
async function passOn(
  { context, draft, by, request }: RequestScope,
  number: number,
  command: ActorCommand,
): Promise<Detour | undefined> {
  const key = `comment:${request.comment?.id}:${command.type}`;
  const isTaken = ({ chain }: IssueThread): boolean => chain.links.some(({ record }) => record.key === key);
  const thread = await context.threads.threadOf(number);
  const hearing = thread?.debate;
  if (!thread || !hearing) return undefined;

  const refusal = isTaken(thread) ? undefined : refusalOf(thread, command);
  // An approval that seems to be counted already may since have been deleted.
  const isStale =
    refusal?.refused === "already_approved" && (await withdrawnApprovals(context, thread, hearing)).length > 0;
  if (isTaken(thread) || (refusal && !isStale)) {
    draft.replies.push({ to: by.profile, kind: "passed_on", hearing, refusal });
    return undefined;
  }
  const task = async ({ thread, write, catchUp }: LockedIssue): Promise<void> => {
    // What was said in the hearing's own issue comes first.
    await thread.refresh("new");
    await catchUp();
    const withdrawn = isStale && thread.debate ? await withdrawnApprovals(context, thread, thread.debate) : [];
    if (withdrawn.length > 0) await write(new Draft(thread.debate).add(withdrawn));
    while (!isTaken(thread) && !refusalOf(thread, command)) {
      await write(new Draft(thread.debate).apply(command), { key, moverId: by.profile.id });
    }
    await catchUp();
  };
  return { issue: number, task };
}

function refusalOf({ debate, chain }: IssueThread, command: ActorCommand): Refusal | undefined {
  if (chain.newer) return { refused: "newer_record", version: chain.newer };
  if (!debate) return { refused: "not_a_debate" };
  const isEarly = (verdictOf(debate)?.commentId ?? 0) > (command.posted?.commentId ?? 0);
  if (isEarly && (command.type === "confirm" || command.type === "approve")) return { refused: "early_approval" };
  const decided = decide(debate, command, githubNow());
  return isRefusal(decided) ? decided : undefined;
}
