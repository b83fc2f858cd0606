import type { Debate } from "../debate/state/debate.ts";
import type { Chain } from "./chain.ts";
import { isEdited } from "./rebuild.ts";

export interface Flaw {
  /** 0 for the issue's body. */
  commentId: number;
  problem: string;
}

/** Where a chain is not as it was written. None found means consistent, which is less than authentic. */
export function findFlaws({ links, damaged }: Chain, debate: Debate | undefined): Flaw[] {
  const flaws = damaged.map(({ id }) => ({ commentId: id, problem: "its hidden record cannot be read" }));
  const headIndex = links.at(-1)?.record.index ?? 0;
  for (const [position, link] of links.entries()) {
    const { record, post, board } = link;
    const report = (problem: string): number => flaws.push({ commentId: post.id, problem });
    if (record.prevNonce !== links[position - 1]?.record.nonce) {
      report(`the record before it (${record.prev ? `comment ${record.prev}` : "the issue's body"}) is missing`);
    }
    if (isEdited(link)) report("its text was edited");
    if (record.events.some((event) => event.type === "undone")) report("the record before it was deleted, as an undo");
    if (board?.mark && board.mark.index > headIndex) {
      report(`its board is ahead of the records: comment ${board.mark.commentId} is missing`);
    }
  }
  for (const entry of debate?.transcript ?? []) {
    if (entry.type === "argued" && entry.source && entry.mark) {
      flaws.push({ commentId: entry.source.commentId, problem: `this argument was ${entry.mark} after it was taken` });
    }
  }
  return flaws.sort((a, b) => a.commentId - b.commentId);
}
