import type { Instruction, InstructionOf } from "../../commands/instruction.ts";
import { looseWordsIn } from "../../commands/loose-words.ts";
import { mistaken } from "../../commands/mistakes.ts";
import { takeDecision } from "../../commands/read-moves.ts";
import { readText } from "../../commands/words.ts";
import { hasLongText } from "../../debate/events.ts";
import { Refused } from "../../debate/refusal.ts";
import { followUpsOf, hasRuling, recordFollowUp } from "../../debate/rules/answering-back.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import type { Comment } from "../../github/shapes.ts";
import { digestOf } from "../../markdown/hidden-line.ts";
import { IssueThread } from "../../store/issue-thread.ts";
import { Draft } from "../moves/draft.ts";
import { askModerator } from "../moves/follow-up.ts";
import type { LockedIssue } from "../moves/writer.ts";
import type { RepoContext } from "../repo/context.ts";
import { mayHoldCommands } from "./meant-for-court.ts";
import type { Detour, RequestScope } from "./respond.ts";
import { chooseDecision, decisionsOn } from "./which-decision.ts";

/** As `decisionsOn`, but a hearing that seems unfinished is read again, since another process may just have ruled on it. */
export async function rulingsOn({ context, thread, draft }: RequestScope): Promise<IssueDebate[]> {
  const current = async (debate: IssueDebate): Promise<IssueDebate> => {
    if (debate === draft.debate || debate.snapshot.outcome) return debate;
    return (await IssueThread.load(context.store, debate.number)).debate ?? debate;
  };
  return Promise.all((await decisionsOn(context, thread, draft.debate)).map(current));
}

interface Meant {
  debate: IssueDebate;
  /** What was typed, without the leading `#N` that named the debate. */
  text: string;
}

/**
 * The ruling that a command is about. Undefined, with its reply in the draft, where that is not clear. A leading `#N`
 * that names none of the decisions is the start of a sentence.
 */
export function rulingMeant(
  { draft, by }: RequestScope,
  command: "ask" | "reconsider",
  typed: string,
  decisions: IssueDebate[],
): Meant | undefined {
  const { decision, rest } = takeDecision(typed);
  const named = decisions.find(({ number }) => number === decision);
  if (named) return { debate: named, text: readText(rest) };
  const ruled = decisions.filter(hasRuling);
  const stands = ({ snapshot }: IssueDebate): boolean => !snapshot.outcome?.supersededBy;
  // A question changes nothing, so the issue's own ruling can take it without a choice.
  const own = command === "ask" && ruled.find((debate) => debate === draft.debate && stands(debate));
  if (own) return { debate: own, text: typed };
  const choice = chooseDecision(ruled, undefined, stands);
  if ("among" in choice) {
    return void draft.replies.push({ to: by.profile, kind: "which_decision", command, among: choice.among });
  }
  const debate = choice.meant ?? ruled.at(-1);
  if (debate) return { debate, text: typed };
  const running = decisions.findLast(({ snapshot }) => !snapshot.outcome);
  if (!running || running === draft.debate) throw new Refused({ refused: "no_ruling" });
  return void draft.replies.push({ to: by.profile, kind: "held_elsewhere", hearing: running });
}

/**
 * A question is recorded in its hearing, with its tokens, and the answer is repeated where it was asked if that is
 * elsewhere. The model is called from the queue, so that no later comment, such as a concern, is overtaken.
 */
export async function askAfterRuling(scope: RequestScope, asked: InstructionOf<"ask">): Promise<Detour | undefined> {
  const { context, thread, draft, by, request } = scope;
  if (draft.events.some(hasLongText) || draft.replies.some(({ kind }) => kind === "answered_elsewhere")) {
    throw new Refused({ refused: "one_question" });
  }
  const typed = asked.typed ?? asked.text;
  const key = digestOf(JSON.stringify([thread.issue.number, request.comment?.id ?? request.key, typed]));
  const answerIn = (debate: IssueDebate): ReturnType<typeof followUpsOf>[number] | undefined =>
    followUpsOf(debate).find((followUp) => followUp.request === key);
  const decisions = await rulingsOn(scope);
  for (const hearing of decisions) {
    const followUp = answerIn(hearing);
    if (followUp) return void draft.replies.push({ to: by.profile, kind: "answered_elsewhere", hearing, followUp });
  }
  const meant = rulingMeant(scope, "ask", typed, decisions);
  if (!meant) return undefined;
  const { debate, text } = meant;
  const { newer } = (await context.threads.threadOf(debate.number))?.chain ?? {};
  if (newer) throw new Refused({ refused: "newer_record", version: newer });
  const followUp = await askModerator(context, debate, { by, text, request: key });
  if (debate === draft.debate) return void draft.add(recordFollowUp(debate, followUp));

  const task = async ({ thread, write, catchUp }: LockedIssue): Promise<void> => {
    await thread.refresh("new");
    while (thread.debate && !thread.chain.newer && !answerIn(thread.debate)) {
      await write(new Draft(thread.debate).add(recordFollowUp(thread.debate, followUp)));
    }
    // No later poll would take the comments that were just read for new.
    await catchUp();
  };
  return { issue: debate.number, task };
}

/** Once there is a ruling, words for Court that are no command get a reply that offers `ask` and `reconsider`. */
export async function withLooseWords(
  context: RepoContext,
  thread: IssueThread,
  comment: Comment,
  instructions: Instruction[],
): Promise<Instruction[]> {
  const isUnderWay = thread.debate && !thread.debate.snapshot.outcome;
  const text = !isUnderWay && context.models && mayHoldCommands(comment) && looseWordsIn(comment.body, instructions);
  const hasOne = text && (await decisionsOn(context, thread)).some(hasRuling);
  return hasOne ? [mistaken({ kind: "loose_words", text })] : instructions;
}
