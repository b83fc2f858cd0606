import { validate } from "@octokit/graphql-schema";
import { describe, expect, it } from "vitest";
import { firstCommentsQuery } from "../../src/github/first-comments.ts";
import { remindedOf } from "../../src/store/reminder.ts";
import { act } from "../action/runner.ts";
import { FILES } from "../support/citing.ts";
import { commitFile, headOfMain, openPull } from "../support/commits.ts";
import { freezeDate, skipAhead, startCourt, visible } from "../support/court.ts";
import { isWrite, refusal, requestLine, shop, startGitHub } from "../support/github.ts";
import { startCitingModel } from "../support/hearing.ts";
import { RETRY, remindersOn, remindOfHearing, withLoop } from "../support/reminders.ts";

const RECORD = `# Keep our own retry loop\n\n## Status\n\nAccepted\n\n## Decision\n\nIt stays in \`${RETRY}\`.\n`;
const recorded = (files = {}) => [
  shop({ files: { [RETRY]: FILES[RETRY], "docs/adr/0001-retry.md": RECORD, ...files } }),
];
const CHANGED = withLoop("job.run();");
const rewritePull = (github, change) =>
  github.intercept(/^GET \S+\/pulls\/\d+$/, async ({ forward }) =>
    Response.json(change(await (await forward()).json())),
  );

describe("a server", () => {
  it("reminds a pull request of a hearing's decision once, through a restart and pushes", async () => {
    const model = await startCitingModel();
    const court = await startCourt({ variables: model.env, repos: [shop({ files: FILES })] });
    const { github } = court;
    const { issue, number } = await remindOfHearing(github, {
      say: (on, body) => court.say("owner", on, body),
      pushed: court.settle,
      restart: () => court.restart(),
    });
    const { store, repo } = court.clerk.context;
    expect(remindedOf(store.clerks, await repo.comments.all(number))).toEqual([
      { number: issue, path: expect.stringMatching(/^docs\/decisions\/0001-/) },
    ]);

    await commitFile(github, RETRY, `${FILES[RETRY]}// More.\n`, "backoff");
    await court.settle();
    const [{ body }] = await remindersOn(github, number);
    expect(visible(body)).toBe("This pull request no longer touches a standing decision.");

    github.takeRequests();
    await commitFile(github, "README.md", "# The shop", "more");
    await court.settle();
    const requests = github.takeRequests();
    expect(requests.filter(isWrite)).toEqual([]);
    expect(requests.length, requests.map(requestLine).join("\n")).toBeLessThanOrEqual(4);
  });

  it.each(["app", "token"])("as %s, shows a proposal that cites lines only while it stands", async (mode) => {
    const court = await startCourt({ mode, repos: [shop({ files: { [RETRY]: FILES[RETRY] } })] });
    const { github } = court;
    const link = `${github.repoUrl}/blob/${await headOfMain(github)}/${RETRY}#L3`;
    const issue = await court.openIssue("owner");
    const touch = async (branch) => {
      const { number } = await openPull(github, branch, RETRY, CHANGED);
      await court.settle();
      return remindersOn(github, number);
    };
    await court.say(
      "owner",
      issue,
      `/court propose Keep the loop because ${mode === "app" ? link : `${RETRY}:3`} is enough`,
    );
    expect(await touch("early")).toEqual([]);
    await court.say("teammate", issue, "/court confirm");
    await court.restart();
    expect(await touch("later")).toMatchObject([{ body: expect.stringContaining("[Keep the loop") }]);

    const next = await court.openIssue("owner");
    await court.say("owner", next, `/court propose supersedes=${issue} Drop the loop`);
    await court.say("teammate", next, "/court confirm");
    expect(await touch("last")).toEqual([]);
  });

  it("makes up for a lost webhook and a failed write, and trusts no other account's comment", async () => {
    freezeDate();
    const court = await startCourt({ repos: recorded() });
    const { github } = court;
    await court.unheard(async () => {
      await openPull(github, "change", RETRY, CHANGED);
      await github.call("stranger", "POST", "/issues/1/comments", { body: "<!-- court:reminder e30 -->\n\nNothing." });
    });
    github.intercept(
      /^POST \S+\/comments$/,
      async ({ forward }) => (await forward()) && refusal(502, "Bad gateway"),
      1,
    );
    await court.sweep();
    skipAhead(60);
    await court.sweep();
    expect((await remindersOn(github, 1)).map(({ user }) => user.type)).toEqual(["User", "Bot"]);
  });

  it("says nothing on a draft or a closed pull request, or where it is turned off", async () => {
    const court = await startCourt({ repos: recorded() });
    const { github } = court;
    await court.unheard(async () => {
      await openPull(github, "change", RETRY, CHANGED);
      await github.call("owner", "PATCH", "/issues/1", { state: "closed" });
    });
    await github.call("owner", "POST", "/pulls", { title: "A draft", head: "change", base: "main", draft: true });
    await court.sweep();
    await openPull(github, "on", RETRY, CHANGED);
    await court.settle();
    await commitFile(github, ".github/court.yml", "decisions:\n  remind: false\n");
    await openPull(github, "off", RETRY, CHANGED);
    await court.settle();
    const counts = await Promise.all([1, 2, 3, 4].map(async (number) => (await github.comments(number)).length));
    expect(counts).toEqual([0, 0, 1, 0]);
  });

  it("gives a stranger who pushes again and again ten writes, and catches up later", async () => {
    freezeDate();
    const court = await startCourt({ repos: recorded(), variables: { COURT_LIMITS: "on" } });
    const { github } = court;
    rewritePull(github, (pull) => ({ ...pull, author_association: "NONE" }));
    github.takeRequests();
    await openPull(github, "change", RETRY, CHANGED);
    for (let push = 0; push < 13; push += 1) {
      await court.settle();
      skipAhead(2);
      await commitFile(github, RETRY, push % 2 ? CHANGED : FILES[RETRY], "change");
    }
    await commitFile(github, RETRY, CHANGED, "change");
    await court.settle();
    expect(github.takeRequests().filter(isWrite)).toHaveLength(10);
    skipAhead(3_600);
    await court.sweep();
    expect((await remindersOn(github, 1))[0].body).toContain("Keep our own retry loop");
  });
});

describe("the Action", () => {
  const start = async () => {
    const github = await startGitHub({ repos: recorded() });
    const event = { action: "opened", pull_request: await openPull(github, "change", RETRY, CHANGED) };
    return { github, run: () => act(github, { event }) };
  };

  it("comments once, and sweeps no debate", async () => {
    const { github, run } = await start();
    await github.call("owner", "POST", "/issues", { title: "Why?", body: "/court open duel" });
    expect((await run()).lines).toEqual(["Decisions touched: 1."]);
    await run();
    expect(github.takeRequests().filter(isWrite).map(requestLine)).toEqual(["POST /repos/acme/shop/issues/1/comments"]);
  });

  it("sees a file that is deleted", async () => {
    const { github, run } = await start();
    const { sha } = await github.call("owner", "GET", `/contents/${RETRY}?ref=change`);
    await github.call("owner", "DELETE", `/contents/${RETRY}`, { message: "Remove", sha, branch: "change" });
    expect((await run()).lines).toEqual(["Decisions touched: 1."]);
  });

  it("writes the job summary on a fork's pull request", async () => {
    const { github, run } = await start();
    rewritePull(github, (pull) => ({ ...pull, head: { ...pull.head, repo: { full_name: "stranger/shop" } } }));
    expect((await run()).summary).toContain("Keep our own retry loop");
    expect(github.takeRequests().filter(isWrite)).toEqual([]);
  });

  it.each([
    [403, "only in its summary"],
    [500, "GitHub failed"],
  ])("does not fail when its comment gets %i", async (status, words) => {
    const { github, run } = await start();
    github.intercept(/^POST \S+\/comments$/, () => refusal(status, "Resource not accessible by integration"));
    expect(await run()).toMatchObject({
      lines: [expect.anything(), expect.stringContaining(words)],
      summary: expect.stringContaining("Keep our own retry loop"),
    });
  });

  it("checks the 3,000 files that GitHub lists, and says that there may be more", async () => {
    const { github, run } = await start();
    const files = Array.from({ length: 3_000 }, (_, n) => ({
      filename: n === 2_999 ? RETRY : `a/${n}.ts`,
      patch: "@@ -1 +1 @@\n-a\n+b",
    }));
    github.intercept(/\/compare\//, () => Response.json({ files: files.slice(0, 300) }));
    github.intercept(/\/files$/, ({ search }) => {
      const page = Number(new URLSearchParams(search).get("page"));
      const headers = { link: `<${github.url}/?page=30>; rel="last"` };
      return Response.json(files.slice((page - 1) * 100, page * 100), { headers });
    });
    expect((await run()).lines).toEqual([expect.stringContaining("only 3,000"), "Decisions touched: 1."]);
  });
});

it("asks for the first comments of many issues as GitHub's schema allows", () => {
  expect(validate(firstCommentsQuery([1, 22]))).toEqual([]);
});
