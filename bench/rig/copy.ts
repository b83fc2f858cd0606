import { installationToken } from "../../src/local-github/credentials.ts";
import { type GitHub, HOME, repoName } from "./github.ts";

/** Reads one of the App's issues, and returns how to post it again as the App: far quicker than playing a debate. */
export async function copier(github: GitHub, number: number | string, { withComments = true, title = "" } = {}) {
  const original = `/repos/${HOME}/issues/${number}`;
  const { body, labels, ...source } = await github.call("GET", original);
  const comments = withComments ? await github.call("GET", `${original}/comments?per_page=100`) : [];
  const issue = { title: title || source.title, body, labels: labels.map(({ name }: { name: string }) => name) };

  return async (target: GitHub, repoIndex = 0) => {
    const token = installationToken({ id: repoIndex + 1, expiresAt: Date.now() + 60_000 });
    const issues = `/repos/${repoName(repoIndex)}/issues`;
    const copy = await target.call("POST", issues, issue, token);
    for (const { body } of comments) await target.call("POST", `${issues}/${copy.number}/comments`, { body }, token);
  };
}
