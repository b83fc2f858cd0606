import { describe, expect, it, onTestFinished } from "vitest";
import { annotation, inWorkflowTerms } from "../../src/action/runner.ts";
import { describeFailure } from "../../src/cli/env/failure.ts";
import { freezeDate } from "../support/court.ts";
import { isWrite, refusal, startGitHub } from "../support/github.ts";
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

    await act(github, { event: { issue: await github.issue(bug), comment: remark } });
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

  it("lets no message begin a workflow command", () => {
    expect(annotation("warning", "5%\n::add-mask::x")).toBe("::warning::5%25%0A::add-mask::x");
  });
});
