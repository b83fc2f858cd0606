import { load } from "js-yaml";
import { describe, expect, it, onTestFinished } from "vitest";
import { annotation, inWorkflowTerms } from "../../src/action/runner.ts";
import { workflowText } from "../../src/cli/setup/workflow.ts";
import { describeFailure } from "../../src/env/failure.ts";
import { freezeDate } from "../support/court.ts";
import { isWrite, refusal, shop, startGitHub } from "../support/github.ts";
import { startMockModel } from "../support/mock-model.ts";
import { act, comment, openIssue } from "./runner.ts";

async function startDuel(github, title?) {
  const number = await openIssue(github, "/court open duel pace=auto", title);
  await comment(github, "pro", number, "/court join proponent Postgres");
  await comment(github, "con", number, "/court join opponent Redis");
  await comment(github, "owner", number, "/court start");
  return number;
}

describe("a run of the Action", () => {
  it("handles every unread comment of every debate, and sums up", async () => {
    const github = await startGitHub();
    await startDuel(github, "A | `b` <img> @pro");
    await openIssue(github, "/court open");
    await openIssue(github, "An ordinary bug.");
    const { lines, summary } = await act(github);

    expect(lines).toEqual(["Debates read: 2."]);
    expect(
      summary
        .replace(/\(http.*?\)/g, "")
        .split("\n")
        .slice(4),
    ).toEqual([
      "| [#2] `Should the queue move to Postgres?` | open |  |  |",
      "| [#1] `A    b  <img> @pro` | running | `pro` |  |",
      "",
    ]);
    expect(await github.labels(1)).toEqual(["court", "court:round-1", "court:running", "court:turn-1"]);
    expect(await github.comments(3)).toEqual([]);
  });

  it("makes five requests, and one for each unfinished debate, when there is nothing to do", async () => {
    const github = await startGitHub();
    await startDuel(github);
    await startDuel(github);
    await comment(github, "owner", await startDuel(github), "/court exit");
    const bug = await openIssue(github, "An ordinary bug.");
    await act(github);
    const remark = await comment(github, "stranger", bug, "Me too.");
    github.takeRequests();

    await act(github, {
      event: { issue: await github.issue(bug), comment: remark },
      variables: { COURT_LIMITS: "on" },
    });
    const requests = github.takeRequests();
    expect(requests).toHaveLength(5 + 2);
    expect(requests.filter(isWrite)).toEqual([]);
  });

  it("reads the event's issue when no list shows it yet", async () => {
    const github = await startGitHub();
    const number = await openIssue(github, "A question.");
    const asked = await comment(github, "owner", number, "/court open");
    github.intercept(/^GET \S+\/issues(\/comments)?$/, () => Response.json([]));
    await act(github, { event: { issue: await github.issue(number), comment: asked } });
    expect(await github.labels(number)).toEqual(["court", "court:open"]);
  });

  it("applies a deadline that passed between runs", async () => {
    freezeDate();
    const github = await startGitHub();
    const number = await startDuel(github);
    await act(github);
    freezeDate(Date.now() + 49 * 3_600_000);
    await act(github);
    expect(await github.labels(number)).toContain("court:turn-2");
  });

  it("plays out house turns with the model of its inputs", async () => {
    const [github, model] = [await startGitHub(), await startMockModel()];
    onTestFinished(() => model.close());
    const number = await openIssue(github, "/court duel Postgres vs Redis pace=auto");
    const { COURT_MODEL, COURT_MODEL_URL, COURT_MODEL_KEY } = model.env;
    const variables = {
      INPUT_MODEL: COURT_MODEL,
      "INPUT_MODEL-URL": COURT_MODEL_URL,
      "INPUT_MODEL-KEY": COURT_MODEL_KEY,
    };
    const { summary } = await act(github, { variables });
    expect(summary).toContain("| concluded, proposed |");
    expect(await github.labels(number)).toContain("court:concluded");
    expect(model.requests[0].headers.authorization).toBe(`Bearer ${COURT_MODEL_KEY}`);
  });

  it("reports a broken debate and carries the others on", async () => {
    const github = await startGitHub();
    await startDuel(github);
    await startDuel(github);
    github.intercept(/^POST \S+\/issues\/2\/comments$/, () => refusal(403, "Commenting is disabled on this issue"));
    const { lines, summary } = await act(github);
    expect(lines).toEqual(["::warning::Issue 2: Commenting is disabled on this issue", "Debates read: 1."]);
    expect(summary).toContain("`Commenting is disabled on this issue` |");
    expect(await github.labels(1)).toContain("court:running");
  });

  it.each([
    [{ "INPUT_GITHUB-TOKEN": undefined }, /^github-token is empty\. Leave/],
    [{ "INPUT_GITHUB-TOKEN": "ghs_wrong" }, /^GitHub refused github-token\. Leave/],
    [{ GITHUB_REPOSITORY: undefined }, /^GITHUB_REPOSITORY is not set/],
    [{ GITHUB_REPOSITORY: "acme/other" }, /^GitHub cannot find the repo in GITHUB_REPOSITORY/],
    [{ INPUT_MODEL: "nobody" }, /^model must be provider\/model.*set model-url too/],
  ])("names the fault in %o", async (variables, line) => {
    const error = await act(await startGitHub(), { variables }).catch((thrown) => thrown);
    expect(inWorkflowTerms(describeFailure(error))).toMatch(line);
  });

  it("fails when the job may not write issues", async () => {
    const github = await startGitHub();
    await startDuel(github);
    github.intercept(/^POST \/repos/, () => refusal(403, "Resource not accessible by integration"));
    await expect(act(github)).rejects.toThrow("Give the job `issues: write`");
  });

  it.each([/^GET \S+\/issues\/comments$/, /^GET \S+\/issues$/])(
    "answers its event while %s gives 502",
    async (list) => {
      const github = await startGitHub();
      const number = await openIssue(github, "A question.");
      const event = {
        comment: await comment(github, "owner", number, "/court help"),
        issue: await github.issue(number),
      };
      github.intercept(list, () => refusal(502, "Bad Gateway"));
      const { lines } = await act(github, { event });
      expect(lines).toEqual([
        expect.stringMatching(/^::warning::GitHub gave no list.*Bad Gateway/),
        "Debates read: 0.",
      ]);
      expect((await github.comments(number)).at(-1).body).toContain("@owner");
    },
  );

  it.each(["POST", "GET"])("only warns when it may not %s a pull request's comments", async (method) => {
    const github = await startGitHub();
    const pull = await openIssue(github, "A change.");
    const event = { comment: await comment(github, "owner", pull, "/court help"), issue: await github.issue(pull) };
    const other = await openIssue(github, "/court open");
    github.intercept(/^GET \S+\/issues\/1$/, () => Response.json({ ...event.issue, pull_request: {} }));
    github.intercept(new RegExp(`^${method} \\S+/issues/1/comments$`), () =>
      refusal(403, "Resource not accessible by integration"),
    );
    const { lines } = await act(github, { event });
    expect(lines[0]).toMatch(/^::warning::Issue 1: .*`pull-requests: write`/);
    expect(await github.labels(other)).toContain("court:open");
  });

  it("is scheduled at most four times a day, and queues rather than cancels", () => {
    const { on, jobs } = load(workflowText());
    expect(on.schedule).toEqual([{ cron: expect.stringMatching(/^\d+ \*\/(6|8|12) \* \* \*$/) }]);
    expect(jobs.court.concurrency).toMatchObject({ queue: "max", "cancel-in-progress": false });
  });

  it("lets no message begin a workflow command", () => {
    expect(annotation("warning", "5%\n::add-mask::x")).toBe("::warning::5%25%0A::add-mask::x");
  });
});

it("a run that is cancelled in a hearing records what it has spent, and the next goes on", async () => {
  const [github, model] = [await startGitHub(), await startMockModel()];
  onTestFinished(() => model.close());
  const number = await openIssue(github, "/court debate Keep vs Replace");
  const cancel = new AbortController();
  void model.holdNext("verdict").arrived.then(() => cancel.abort());
  await act(github, { variables: model.env, signal: cancel.signal });
  expect((await github.comments(number)).at(-1).body).toContain("Court is stopping");
  await act(github, { variables: model.env });
  expect((await github.comments(number)).at(-1).body).toContain("Ruling");
  expect(model.requests.filter(({ kind }) => kind === "turn")).toHaveLength(4);
});

it("a run that gets over a fault in its hearing pays for no call twice, and gives no warning", async () => {
  const [github, model] = [await startGitHub(), await startMockModel()];
  onTestFinished(() => model.close());
  const number = await openIssue(github, "/court debate Keep vs Replace");
  const { arrived, release } = model.holdNext("verdict");
  void arrived.then(() => {
    // A read and its own two retries.
    github.intercept(/^GET \S+\/issues\/1$/, () => new Response("<html>", { status: 502 }), 3);
    release();
  });
  const { lines } = await act(github, { variables: model.env });
  expect(lines).toEqual(["Issue 1: GitHub failed. Court will try again.", "Debates read: 1."]);
  expect((await github.comments(number)).at(-1).body).toContain("Ruling");
  expect(model.requests.filter(({ kind }) => kind === "verdict")).toHaveLength(2);
});

describe("the hourly limits, which no run remembers", () => {
  const variables = { COURT_LIMITS: "on" };
  /** Each types `body` on an issue of its own. Unpaced runs answer the first `answered`, and the rest get a run each. */
  async function flood(github, logins, body, answered) {
    const numbers = [];
    for (const [position, login] of logins.entries()) {
      if (position === answered) await act(github);
      const number = await openIssue(github, "A bug.");
      const event = { comment: await comment(github, login, number, body), issue: await github.issue(number) };
      numbers.push(number);
      github.takeRequests();
      if (position >= answered) await act(github, { event, variables });
    }
    return numbers;
  }
  const countReplies = async (github, numbers) =>
    (await Promise.all(numbers.map((number) => github.comments(number))))
      .flat()
      .filter(({ user }) => user.type === "Bot").length;

  it("give one stranger 21 replies, and then read none of their commands", async () => {
    freezeDate();
    const github = await startGitHub();
    const numbers = await flood(github, Array(25).fill("stranger"), "/court help", 19);
    expect(github.takeRequests()).toHaveLength(5);
    expect(await countReplies(github, numbers)).toBe(21);

    // Neither burying the replies nor deleting the commands earns more.
    freezeDate(Date.now() + 60_000);
    for (const number of numbers)
      await github.call("owner", "DELETE", `/issues/comments/${(await github.comments(number))[0].id}`);
    for (let count = 0; count < 100; count += 1) await comment(github, "stranger", numbers[0], "Noise.");
    expect(await countReplies(github, await flood(github, ["stranger", "pro"], "/court help", -1))).toBe(1);
    freezeDate(Date.now() + 3_600_000);
    expect(await countReplies(github, await flood(github, ["stranger"], "/court help", -1))).toBe(1);
  });

  it("give all strangers 40 replies, and maintainers any number", async () => {
    const github = await startGitHub();
    const strangers = Array.from({ length: 42 }, (_, count) => ["pro", "con", "judge"][count % 3]);
    const numbers = await flood(github, ["owner", ...strangers, "owner"], "/court help", 40);
    expect(await countReplies(github, numbers)).toBe(40 + 2);
  });

  it("let one stranger open 20 debates", async () => {
    const github = await startGitHub({
      repos: [shop({ files: { ".github/court.yml": "permissions: { open: anyone }" } })],
    });
    const numbers = await flood(github, Array(21).fill("stranger"), "/court open", 19);
    expect(await github.labels(numbers[19])).toContain("court:open");
    expect((await github.comments(numbers[20])).at(-1).body).toContain("rate limit");
  });
});
