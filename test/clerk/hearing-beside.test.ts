import { expect, test } from "vitest";
import { openPull } from "../support/commits.ts";
import { freezeDate } from "../support/court.ts";
import { refusal } from "../support/github.ts";
import { startHearings, threadOf } from "../support/hearing.ts";

const bodiesOf = async (github, id) => (await github.comments(id)).map(({ body }) => body);

test.each(["English", "French", "Russian"])("a busy issue gets a link and an answer, in %s", async (language) => {
  freezeDate("2026-03-02T09:00:00Z");
  const { court, github, id, say, asked } = await startHearings({ judge: { word: "Replace" } });
  await say("Whatever we pick must run on Node 20.", "teammate");
  await say(`/court debate${language === "English" ? "" : ` language=${language}`}`);
  const hearing = id + 1;
  expect(await court.debate(hearing)).toMatchObject({ source: `${id}`, creator_id: expect.stringMatching(/^usr_/) });
  expect(asked("turn")[0].debate.discussion).toMatchObject([{ author: "teammate", write_access: true }]);

  await say("/court confirm");
  await say("/court confirm", "owner", hearing);
  expect((await github.issue(hearing)).state).toBe("closed");
  expect((await github.issue(id)).state).toBe("open");
  const threads = [await threadOf(github, id), await threadOf(github, hearing)];
  await expect(threads.join("\n\n")).toMatchFileSnapshot(`goldens/hearing.${language.toLowerCase()}.md`);
});

test("a pull request gets its diff argued, and can have a second hearing", async () => {
  const { court, github, say, asked } = await startHearings({ mode: "token" });
  const { number } = await openPull(github, "backoff", "src/retry.ts", "// There is no backoff\n// yet.\n// Soon.\n");
  for (const command of ["/court debate Merge vs Close", "/court debate Squash vs Rebase"]) {
    await say(command, "owner", number);
  }
  expect(asked("turn")[0].debate.exhibits[0].content).toContain("+// Soon.");
  const hearings = await Promise.all([1, 2].map((later) => court.debate(number + later)));
  expect(hearings.map(({ source, options }) => [source, options[0].text])).toEqual([
    [`${number}`, "Merge"],
    [`${number}`, "Squash"],
  ]);
  expect([(await github.comments(number)).length, await github.labels(number)]).toEqual([2 * 3, []]);
  expect(await say("/court confirm", "owner", number + 2)).toContain("pull request");
});

test("an issue that holds a debate keeps it, and its steering", async () => {
  const { court, id, say } = await startHearings();
  await say("/court open");
  expect(await say("/court debate Keep vs Replace")).toContain(`#${id + 1}`);
  expect(await court.debate(id)).toMatchObject({ format: "roundtable", status: "open" });
  expect(await say("/court exit")).toContain("no decision");
});

test("a split is too close to call on the source too", async () => {
  const { github, id, say } = await startHearings({ judge: "first" });
  await say("I have doubts.", "teammate");
  await say("/court debate Keep vs Replace");
  expect((await bodiesOf(github, id)).at(-1)).toMatch(/Too close to call[\s\S]*For Keep[\s\S]*For Replace/);
  expect(await say("/court confirm", "owner", id + 1)).toContain("/court override");
});

test("lost replies and a restart leave one issue, one link and one answer", async () => {
  const { court, github, id, say, post, model } = await startHearings();
  const landsAndFails = async ({ forward }) => (await forward()) && refusal(502, "Bad Gateway");
  await say("I have doubts.", "teammate");
  github.intercept(/^POST \S+\/issues$/, landsAndFails, 1);
  github.intercept(new RegExp(`^POST \\S+/issues/${id}/comments$`), landsAndFails, 2);
  const verdict = model.holdNext("verdict");
  await post("/court debate Keep vs Replace");
  await verdict.arrived;
  await court.restart();
  verdict.release();
  await court.settle();
  await court.restart();
  await court.sweep();

  expect(await github.call("owner", "GET", "/issues?state=all")).toHaveLength(2);
  expect((await bodiesOf(github, id)).slice(2)).toEqual([
    expect.stringContaining("Its answer will be posted here"),
    expect.stringContaining("The whole ruling"),
  ]);
});

test("the same command twice is one hearing", async () => {
  const { court, github, id, post, model } = await startHearings();
  const framing = model.holdNext("framing");
  await post("/court debate Keep vs Replace");
  await framing.arrived;
  await post("/court debate Keep vs Replace");
  await expect.poll(async () => (await bodiesOf(github, id)).at(-1)).toContain("under way already");
  framing.release();
  await court.settle();
  expect(await github.call("owner", "GET", "/issues?state=all")).toHaveLength(1);
});
