import type { Clerk } from "../../clerk/clerk.ts";
import { asPosted } from "../../clerk/moves/as-posted.ts";
import { Draft } from "../../clerk/moves/draft.ts";
import { askModerator } from "../../clerk/moves/follow-up.ts";
import type { Actor } from "../../debate/actor.ts";
import { Refused } from "../../debate/refusal.ts";
import { checkQuestion, followUpsOf, recordFollowUp } from "../../debate/rules/answering-back.ts";
import type { Entry, IssueDebate } from "../../debate/state/debate.ts";
import { digestOf } from "../../markdown/hidden-line.ts";
import type { Receipt } from "../debate-api.ts";
import { debateIn } from "../thread-queries.ts";

/** Has a question answered and recorded. With no Idempotency-Key, one that its asker has just had answered is a retry. */
export async function askAbout(
  { context, workers }: Clerk,
  debate: IssueDebate,
  by: Actor,
  typed: string,
  idempotencyKey?: string,
): Promise<Receipt> {
  const text = await asPosted(typed);
  const refusal = checkQuestion(debate, text);
  if (refusal) throw new Refused(refusal);
  const { id } = by.profile;
  const last = followUpsOf(debate).findLast((followUp) => followUp.by.id === id);
  if (!idempotencyKey && last?.type === "answered" && last.question === text) return { debate, entry: last };
  const request = digestOf(JSON.stringify([debate.number, id, idempotencyKey ?? [text, last?.seq]]));
  const storedIn = (now: IssueDebate): Entry | undefined => followUpsOf(now).find((each) => each.request === request);
  if (storedIn(debate)) return { debate, entry: storedIn(debate) };

  context.limits.demand("writes by one key", id);
  const followUp = await askModerator(context, debate, { by, text, request });
  return workers.attend(debate.number).run(async ({ thread, write, catchUp }) => {
    while (!storedIn(debateIn(thread))) {
      if (!(await write(new Draft(thread.debate).add(recordFollowUp(debateIn(thread), followUp))))) await catchUp();
    }
    return { debate: debateIn(thread), entry: storedIn(debateIn(thread)) };
  });
}
