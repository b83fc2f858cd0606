import { expect, onTestFinished } from "vitest";
import { citing, FILES } from "./citing.ts";
import { startCourt, visible } from "./court.ts";
import { shop } from "./github.ts";
import { startMockModel } from "./mock-model.ts";

export { citing, FILES };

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

/** With what differs from run to run made the same. */
export const steady = (text) =>
  text
    .replace(/http:\/\/127\.0\.0\.1:\d+/g, "https://github.com")
    .replace(/\b[\da-f]{40}\b|(?<=[`(])[\da-f]{7}(?=[`)])/g, "COMMIT")
    .replace(/\r/g, "");

/** An issue as a reader sees it. */
export async function threadOf(github, id) {
  const [issue, comments] = [await github.issue(id), await github.comments(id)];
  const posts = [issue, ...comments].map(
    ({ user, body }) =>
      `======== ${body?.startsWith("<!-- court:") ? "the clerk" : user.login}\n\n${visible(body ?? "")}\n`,
  );
  return steady(`# ${issue.title} (${(await github.labels(id)).join(", ") || "no label"})\n\n${posts.join("\n")}`);
}

/** One hearing on the issue and two on the pull request, each from its command to its record. `say` need not wait. */
export async function holdHearings({ issue, pull, say, comments }) {
  const lastOn = async (number) => (await comments(number)).at(-1).body;
  const patience = { timeout: 30_000 };
  for (const [count, source] of [issue, pull, pull].entries()) {
    await say(source, `/court debate Keep ${count} vs Replace ${count}`);
    await expect.poll(() => lastOn(source), patience).toMatch(/Follow Replace[\s\S]*src\/retry.ts#L2-L3/);
    const held = source === issue ? issue : Number(/is in \[#(\d+)/.exec(await lastOn(source))?.[1]);
    await say(held, "/court confirm");
    await expect.poll(() => lastOn(held), patience).toContain(`in a pull request: [docs/decisions/000${count + 1}-`);
  }
  expect(await comments(pull)).toHaveLength(2 * 3);
}
