import { expect } from "vitest";
import { FILES } from "./citing.ts";
import { commitFile, openPull } from "./commits.ts";

export const RETRY = "src/retry.ts";
export const withLoop = (loop) => FILES[RETRY].replace("while (!job.run());", loop);

export const remindersOn = async (github, number) =>
  (await github.comments(number)).filter(({ body }) => body.startsWith("<!-- court:reminder "));

/** A hearing's decision is merged, and then meets two pull requests. `say` and `pushed` return once Court has acted. */
export async function remindOfHearing(github, { say, pushed, restart }) {
  const { number: issue } = await github.call("owner", "POST", "/issues", { title: "Should we keep our retry loop?" });
  await say(issue, "/court debate Keep it vs Replace it");
  await say(issue, "/court confirm");
  const [filed] = await github.call("owner", "GET", "/pulls");
  await github.call("owner", "PUT", `/pulls/${filed.number}/merge`);

  const { number } = await openPull(github, "backoff", RETRY, withLoop("while (!job.run()) sleep(1);"));
  await pushed(number);
  const [first] = await github.comments(number);
  expect(first.body).toMatch(/1 standing decision[\s\S]*docs\/decisions\/0001-[\s\S]*\[src\/retry\.ts:3\]/);
  expect(first.body).toContain(`\`/court reconsider #${issue} …\``);

  await restart();
  for (const text of [withLoop("while (!job.run()) sleep(2);"), "export const retry = backoff;\n"]) {
    await commitFile(github, RETRY, text, "backoff");
    await pushed(number);
  }
  expect(await github.comments(number)).toMatchObject([
    { id: first.id, body: expect.stringContaining("retry.ts:2-3") },
  ]);

  const unrelated = await openPull(github, "more", RETRY, `import "./log.ts";\n\n${FILES[RETRY]}`);
  await pushed(unrelated.number);
  expect(await github.comments(unrelated.number)).toEqual([]);
  return { issue, number };
}
