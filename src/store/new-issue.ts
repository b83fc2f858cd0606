import type { Issue } from "../github/shapes.ts";
import { GitHubError, tolerate } from "../github/transport/error.ts";
import { sleep } from "../github/transport/time.ts";
import { type Content, composeBody } from "./append.ts";
import { type CourtRecord, readRecordBody } from "./record.ts";
import { CONFIRM_BACKOFF_MS, RESEND_BACKOFF_MS, type Store } from "./store.ts";

const NEWEST = 30;

/** Record 0, where a clerk opened the issue. */
export function openingRecordOf({ clerks }: Store, issue: Issue): CourtRecord | undefined {
  const parsed = clerks.has(issue.author) ? readRecordBody(issue.body) : undefined;
  return parsed && "record" in parsed ? parsed.record : undefined;
}

/** The lowest-numbered of the newest issues with this nonce, once the list shows any. */
export async function findOriginal(
  store: Store,
  nonce: string,
  pauses = CONFIRM_BACKOFF_MS,
): Promise<Issue | undefined> {
  for (const pause of pauses) {
    if (pause > 0) await sleep(pause);
    const [first] = (await store.repo.issues.newest(NEWEST))
      .filter((listed) => openingRecordOf(store, listed)?.nonce === nonce)
      .sort((a, b) => a.number - b.number);
    if (first) return first;
  }
  return undefined;
}

/** Opens an issue whose body is record 0. Of several issues with one nonce, the lowest number is the debate. */
export async function openIssue(
  store: Store,
  { nonce, ...issue }: { title: string; labels: string[]; nonce: string },
  content: Content,
): Promise<Issue> {
  const { repo, clerks } = store;
  const body = composeBody(content, { index: 0, seen: 0, cursor: 0, nonce });

  for (const pause of RESEND_BACKOFF_MS) {
    const created = await tolerate(repo.issues.create("opening", { ...issue, body }), "unavailable");
    clerks.wroteAs(created?.author);
    const original = await findOriginal(store, nonce, created ? CONFIRM_BACKOFF_MS : [pause]);
    if (original) return original;
    if (created) break;
  }
  throw new GitHubError("unavailable", "GitHub does not list the new issue yet");
}
