import type { Repo } from "../model/hub.ts";

/** GitHub's answer to Court's query for the first comments of many issues. */
export function firstComments(repo: Repo, query: string): object {
  const count = Number(/comments\(first: (\d+)\)/.exec(query)?.[1]);
  const fields = Array.from(query.matchAll(/(\w+): issueOrPullRequest\(number: (\d+)\)/g), ([, alias, number]) => {
    if (!repo.data.issues.has(Number(number))) return [alias, null];
    const comments = [...repo.data.thread(Number(number)).comments.values()].slice(0, count);
    const nodes = comments.map(({ body, author: { id, login } }) => ({
      body,
      author: {
        __typename: login.endsWith("[bot]") ? "Bot" : "User",
        login: login.replace("[bot]", ""),
        databaseId: id,
      },
    }));
    return [alias, { comments: { nodes } }];
  });
  return { data: { repository: Object.fromEntries(fields) } };
}
