import { onTestFinished } from "vitest";
import { startCourt, visible } from "./court.ts";
import { shop } from "./github.ts";
import { startMockModel } from "./mock-model.ts";

export const FILES = {
  "README.md": "# Shop",
  "src/retry.ts": "export function retry(job) {\n  // There is no backoff.\n  while (!job.run());\n}\n",
  ".github/court.yml": "decisions:\n  path: docs/decisions\n",
};

/** Each advocate reads the one source file before its opening, and cites it. */
export function citing({ kind, results, user, system }, usual) {
  if (kind !== "turn" || !user.includes("This is round 1") || !system.includes('"lookups"')) return usual;
  if (results.length === 0) return { lookups: [{ read: "src/retry.ts" }] };
  return { ...usual, argument: `${usual.argument} It spins: "There is no backoff" (src/retry.ts:2-3).` };
}

export async function startCitingModel(options = {}) {
  const model = await startMockModel({ reply: citing, ...options });
  onTestFinished(() => model.close());
  return model;
}

/** Court with a model, and an issue that nobody has commented on. */
export async function startHearings({ mode = "app", variables = {}, files = {}, ...options } = {}) {
  const model = await startCitingModel(options);
  const repos = [shop({ files: { ...FILES, ...files } })];
  const court = await startCourt({ mode, variables: { ...model.env, ...variables }, repos });
  const id = await court.openIssue("owner", { title: "Should we keep our own retry loop?", body: "It spins." });
  const { github } = court;
  return {
    model,
    court,
    github,
    id,
    say: (body, login = "owner", number = id) => court.say(login, number, body),
    post: (body, login = "owner", number = id) => github.call(login, "POST", `/issues/${number}/comments`, { body }),
    asked: (kind) => model.requests.filter((request) => request.kind === kind),
  };
}

/** An issue as a reader sees it, with what differs from run to run made the same. */
export async function threadOf(github, id) {
  const [issue, comments] = [await github.issue(id), await github.comments(id)];
  const posts = [issue, ...comments].map(
    ({ user, body }) =>
      `======== ${body?.startsWith("<!-- court:") ? "the clerk" : user.login}\n\n${visible(body ?? "")}\n`,
  );
  return `# ${issue.title} (${(await github.labels(id)).join(", ") || "no label"})\n\n${posts.join("\n")}`
    .replace(/http:\/\/127\.0\.0\.1:\d+/g, "https://github.com")
    .replace(/\b[\da-f]{40}\b|(?<=[`(])[\da-f]{7}(?=[`)])/g, "COMMIT")
    .replace(/\r/g, "");
}
