import type { Repo } from "./repo.ts";
import type { Comment } from "./shapes.ts";
import { isFault } from "./transport/error.ts";
import type { Purpose } from "./transport/pacer.ts";

/** Comments on an issue, locked or not. GitHub refuses an App on a locked issue, so the lock is lifted for a moment. */
export async function postComment(repo: Repo, purpose: Purpose, number: number, body: string): Promise<Comment> {
  try {
    return await repo.comments.create(purpose, number, body);
  } catch (error) {
    if (!isFault(error, "forbidden")) throw error;
    const { locked, lockReason } = await repo.issues.get(number);
    if (!locked) throw error;
    await repo.issues.unlock(purpose, number);
    try {
      return await repo.comments.create(purpose, number, body);
    } finally {
      await relock(repo, number, lockReason);
    }
  }
}

/** Locking twice is harmless, so a passing fault is tried again. It outranks whatever the comment was for. */
async function relock(repo: Repo, number: number, reason: string | undefined, triesLeft = 2): Promise<void> {
  try {
    await repo.issues.lock("record", number, reason);
  } catch (error) {
    if (triesLeft === 0 || !isFault(error, "unavailable")) throw error;
    await relock(repo, number, reason, triesLeft - 1);
  }
}
