import { type IssueDebate, memberOf } from "../../debate/state/debate.ts";
import { stageOf } from "../../debate/state/pending-work.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { readRecordBody, sealRecordBody, writeRecordBody } from "../../store/record.ts";
import { Draft } from "../moves/draft.ts";
import type { LockedIssue } from "../moves/writer.ts";

/** The index of the last record that changed what a hearing's source should say, if one has. */
export function lastNewsOf({ chain: { links } }: IssueThread): number | undefined {
  return links.findLast(({ record: { snapshot, events } }, position) => {
    const before = links[position - 1]?.record.snapshot;
    return stageOf(snapshot) !== stageOf(before) || events.some(({ type }) => type === "undone");
  })?.record.index;
}

/**
 * Updates the issue that a hearing was asked for in, as of the hearing's record `asOf`. The notice that it is stuck is a
 * separate comment, so that the answer is still a new one, which notifies people.
 */
export async function tellSource(source: LockedIssue, hearing: IssueDebate, asOf: number): Promise<void> {
  const { outcome, held } = hearing.snapshot;
  await keepCurrent(source, hearing, { what: "stuck", asOf, isDue: !outcome && held === "model_failed" });
  await keepCurrent(source, hearing, { what: "answer", asOf, isDue: outcome !== undefined });
}

/** Edits the comment if it is there, and otherwise posts it if it `isDue`. The source's own records say which. */
async function keepCurrent(
  { thread, write }: LockedIssue,
  hearing: IssueDebate,
  { what, asOf, isDue }: { what: "stuck" | "answer"; asOf: number; isDue: boolean },
): Promise<void> {
  const key = `${what}:${hearing.number}`;
  const draft = (): Draft => {
    const reply = new Draft(thread.debate);
    reply.replies.push({ to: memberOf(hearing, hearing.snapshot.ownerId), kind: `hearing_${what}`, hearing });
    return reply;
  };
  const { comments } = thread.store.repo;
  while (!thread.chain.newer) {
    const link = thread.chain.links.find(({ record }) => record.key === key);
    if (!link) {
      if (!isDue || (await write(draft(), { key, asOf }))) return;
      continue;
    }
    // Read first: another clerk, which knows of a later record, may have edited it.
    const stored = readRecordBody((await comments.find(link.post.id))?.body ?? "");
    if (!stored || !("record" in stored)) return thread.readAll();
    const current = sealRecordBody({ ...stored.record, asOf }, draft().content().prose);
    if ((stored.record.asOf ?? -1) >= asOf || current.record.digest === stored.record.digest) return;
    return thread.amend({ comment: await comments.update("record", link.post.id, writeRecordBody(current)) });
  }
}
