import type { Issue } from "../github/shapes.ts";
import { githubNow } from "../github/transport/clock.ts";
import { GitHubError, tolerate } from "../github/transport/error.ts";
import { HOUR_MS, sleep } from "../github/transport/time.ts";
import { type Content, composeBody } from "./append.ts";
import { COURT_LABEL, clerkRecordIn, RESEND_BACKOFF_MS, type Store } from "./store.ts";

const NEWEST = 30;

/**
 * The lowest-numbered of the newest issues with this nonce. The list can lag, but an issue fetched by its number is current,
 * so those past the list's end are fetched: up to `copy`, which is known to have the nonce, or else to the first that is missing.
 */
export async function findOriginal(store: Store, nonce: string, copy?: number): Promise<Issue | undefined> {
  const { issues } = store.repo;
  const hasNonce = (issue: Issue): boolean => clerkRecordIn(store.clerks, issue)?.record.nonce === nonce;
  const listed = await issues.newest(NEWEST);
  const isFlooded = (listed[NEWEST - 1]?.createdAt ?? 0) > githubNow() - HOUR_MS;
  const debates = isFlooded ? await issues.newest(NEWEST, COURT_LABEL) : [];
  const [first] = [...listed, ...debates].filter(hasNonce).sort((a, b) => a.number - b.number);
  if (first) return first;

  const lastListed = Math.max(0, ...listed.map(({ number }) => number).filter((number) => !copy || number < copy));
  const end = copy ?? lastListed + NEWEST;
  for (let number = Math.max(lastListed + 1, end - NEWEST); number < end; number += 1) {
    // A discussion, a deleted issue or a pull request that Court may not read takes a number too.
    const issue = await tolerate(issues.get(number), "not_found", "gone", "forbidden");
    if (issue ? hasNonce(issue) : !copy) return issue;
  }
  return undefined;
}

/**
 * Opens an issue whose body is record 0. Of several issues with one nonce, the lowest number is the debate.
 * `onUnconfirmed` is told of an issue that was made, if GitHub then fails to say whether it is the first.
 */
export async function openIssue(
  store: Store,
  { nonce, ...issue }: { title: string; labels: string[]; nonce: string },
  content: Content,
  onUnconfirmed: (issue: Issue) => void,
): Promise<Issue> {
  const { repo, clerks } = store;
  const body = composeBody(content, { index: 0, seen: 0, cursor: 0, nonce });

  for (const pause of RESEND_BACKOFF_MS) {
    const created = await tolerate(repo.issues.create("opening", { ...issue, body }), "unavailable");
    clerks.wroteAs(created?.author);
    if (!created) await sleep(pause);
    const original = await findOriginal(store, nonce, created?.number).catch((error: unknown) => {
      if (created) onUnconfirmed(created);
      throw error;
    });
    const found = original ?? created;
    if (found) return found;
  }
  throw new GitHubError("unavailable", "GitHub did not take the new issue");
}
