import { actorId } from "../../debate/actor.ts";
import { githubNow } from "../../github/transport/clock.ts";
import { HOUR_MS } from "../../github/transport/time.ts";
import { clerkRecordIn } from "../../store/store.ts";
import type { RepoContext } from "./context.ts";

/** Each run of the Action is a new process, so what strangers have had in the last hour is counted from the clerk's comments. */
export async function recallLimits({ repo, store, limits }: RepoContext): Promise<void> {
  if (!limits.on) return;
  const since = githubNow() - HOUR_MS;
  const comments = await repo.comments.readAhead(since);
  const strangers = new Set<number>();
  for (const comment of comments) {
    const record = comment.createdAt >= since ? clerkRecordIn(store.clerks, comment)?.record : undefined;
    if (record?.stranger === undefined) continue;
    const { stranger, events, hearings } = record;
    const isReply = events.length === 0 && !hearings;
    limits.take(isReply ? "replies to one person" : "commands by one person", actorId("person", stranger));
    limits.take(
      isReply ? "replies to people without write access" : "joins and new debates by people without write access",
    );
    strangers.add(stranger);
  }

  // A command that got no reply leaves no trace, so every run would read its issue again only to ignore it again.
  const nobodyGetsReplies = limits.isSpent("replies to people without write access");
  const outsiders = comments.flatMap(({ author, isInsider, updatedAt }) =>
    author && !isInsider && updatedAt >= since ? author.id : [],
  );
  for (const id of new Set([...strangers, ...outsiders])) {
    if (nobodyGetsReplies || limits.isSpent("replies to one person", actorId("person", id))) {
      limits.useUp("reads prompted by one person", String(id));
    }
  }
}
