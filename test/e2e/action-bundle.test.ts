import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { load } from "js-yaml";
import { describe, expect, it, onTestFinished } from "vitest";
import { workflowText } from "../../src/cli/setup/workflow.ts";
import { comment, openIssue, runnerFor } from "../action/runner.ts";
import { launch, ROOT, run, stdioHost, tempFolder } from "../cli/process.ts";
import { FILES } from "../support/citing.ts";
import { openPull } from "../support/commits.ts";
import { shop, startGitHub } from "../support/github.ts";
import { holdHearings, startCitingModel } from "../support/hearing.ts";
import { startMockModel } from "../support/mock-model.ts";

import { remindOfHearing } from "../support/reminders.ts";
import { mergedRecord, THREE_DECIDERS, teamRepo } from "../support/team.ts";

const { runs } = load(readFileSync(join(ROOT, "action.yml"), "utf8"));
const SPEAKERS = ["pro", "con", "con", "pro", "pro", "con"];

/** Starts the bundle as a runner does: far from any node_modules, and with only a runner's variables. */
async function startBundle(github, event?, inputs = {}) {
  const script = join(tempFolder(), "index.mjs");
  copyFileSync(join(ROOT, runs.main), script);
  const { variables, summary } = runnerFor(github, event);
  const env = { INPUT_MODEL: "", "INPUT_MODEL-URL": "", "INPUT_MODEL-KEY": "", ...variables, ...inputs };
  return { ...(await (await launch([], { script, env })).ended), summary: summary() };
}

async function runBundle(...given) {
  const result = await startBundle(...given);
  expect(result).toMatchObject({ code: 0, stderr: "", stdout: expect.stringMatching(/^Debates read: \d+\.\n$/) });
  return result;
}

async function exported(github) {
  const GITHUB_TOKEN = github.local.tokenFor("github-actions[bot]");
  const env = { GITHUB_API_URL: github.url, COURT_REPO: github.repo, GITHUB_TOKEN };
  expect((await run(["verify", "1"], { env })).code).toBe(0);
  return (await run(["export", "1"], { env })).stdout;
}

describe("the Action's bundle", () => {
  it("reminds a pull request of a hearing's decision once, and an unrelated one never", async () => {
    const [github, model] = await Promise.all([startGitHub({ repos: [shop({ files: FILES })] }), startCitingModel()]);
    const limits = { COURT_LIMITS: "off" };
    await remindOfHearing(github, {
      async say(number, body) {
        const event = { comment: await comment(github, "owner", number, body), issue: await github.issue(number) };
        await runBundle(github, event, { ...model.env, ...limits });
      },
      async pushed(number) {
        const event = { action: "synchronize", pull_request: await github.call("owner", "GET", `/pulls/${number}`) };
        const stdout = expect.stringMatching(/^Decisions touched: [01]\.\n$/);
        expect(await startBundle(github, event)).toMatchObject({ code: 0, stderr: "", stdout });
      },
      // Every run is a new process.
      restart() {},
    });
  });

  it.each([
    ["every event", 1],
    ["one event in three, and the schedule", 3],
  ])("carries a duel between two people to its verdict on %s", async (_, keptOneIn) => {
    const github = await startGitHub();
    let events = 0;
    const deliver = async (event) => {
      events += 1;
      if (events % keptOneIn === 0) await runBundle(github, { ...event, issue: await github.issue(1) });
    };
    const say = async (login, body) => deliver({ action: "created", comment: await comment(github, login, 1, body) });
    // A person moves only once the clerk has handed over.
    const awaitHandOff = () => events % keptOneIn !== 0 && runBundle(github);

    await openIssue(github, "/court open duel");
    await deliver({ action: "opened" });
    await say("pro", "/court join proponent Postgres");
    await say("con", "/court join opponent Redis");
    await say("owner", "/court join arbitrator");
    await say("owner", "/court start");
    for (const [turn, login] of SPEAKERS.entries()) {
      await awaitHandOff();
      await say(login, `Argument ${turn + 1}, by ${login}.`);
      if (turn % 2 === 0) continue;
      if (turn < 5) await say("owner", "/court rule They differ on cost.");
      await say("owner", "/court next");
    }
    await say("owner", "/court rule\nDecision: Move to Postgres.\nConfidence: High");
    await awaitHandOff();

    expect(await github.labels(1)).toEqual(["court", "court:concluded"]);
    const transcript = await exported(github);
    expect(transcript.match(/Argument \d, by \w+/g)).toEqual(
      SPEAKERS.map((by, turn) => `Argument ${turn + 1}, by ${by}`),
    );
    expect(transcript).toContain('"final_answer":"Move to Postgres."');
  });

  it("records the moves of an agent on court mcp --repo", async () => {
    const github = await startGitHub();
    await openIssue(github, "/court open duel pace=auto");
    await comment(github, "pro", 1, "/court join proponent Postgres");
    await runBundle(github);
    const env = { GITHUB_API_URL: github.url, GITHUB_TOKEN: github.local.tokenFor("con"), COURT_POLL_SEC: "0.1" };
    const call = await stdioHost(["--repo", github.repo], env);
    const debate = { debate_id: "1" };

    expect(await call("join_debate", { ...debate, stance: "Redis" })).toMatchObject({
      status: "pending",
      next: expect.stringContaining("No clerk has answered yet"),
    });
    await comment(github, "owner", 1, "/court start");
    await runBundle(github);
    for (const [turn, login] of SPEAKERS.entries()) {
      const text = `Argument ${turn + 1}, by ${login}.`;
      if (login === "pro") await comment(github, login, 1, text);
      else {
        const { your_turn, turn_id } = await call("wait_for_turn", debate);
        expect(your_turn).toBe(true);
        expect(await call("post_argument", { ...debate, text, turn_id })).toMatchObject({ status: "pending" });
        await runBundle(github);
        expect(await call("post_argument", { ...debate, text, turn_id })).toMatchObject({ text, speaker_name: "con" });
      }
      await runBundle(github);
    }
    expect(await call("wait_for_turn", debate)).toMatchObject({ status: "concluded" });
    expect((await exported(github)).match(/Argument \d/g)).toHaveLength(6);
  });

  it("plays a duel of house models in one run", async () => {
    const [github, model] = [await startGitHub(), await startMockModel()];
    onTestFinished(() => model.close());
    await openIssue(github, "/court duel Postgres vs Redis pace=auto");
    const inputs = { INPUT_MODEL: model.env.COURT_MODEL, "INPUT_MODEL-URL": model.env.COURT_MODEL_URL };
    expect((await runBundle(github, undefined, inputs)).summary).toContain("| concluded, proposed |");
  });

  it("takes hearings on an issue and on a pull request to their decision records", async () => {
    const [github, model] = [await startGitHub({ repos: [shop({ files: FILES })] }), await startCitingModel()];
    const inputs = { INPUT_MODEL: model.env.COURT_MODEL, "INPUT_MODEL-URL": model.env.COURT_MODEL_URL };
    const say = async (number, body) => {
      const posted = await comment(github, "owner", number, body);
      await runBundle(github, { action: "created", comment: posted, issue: await github.issue(number) }, inputs);
    };
    const issue = await openIssue(github, "It spins.");
    const pull = (await openPull(github, "backoff", "src/wait.ts", "export const WAIT_MS = 100;\n")).number;
    await holdHearings({ issue, pull, say, comments: github.comments });
  });

  it("takes a proposal on a pull request through a concern and the wait, which outlasts the merge", async () => {
    const github = await startGitHub(teamRepo(THREE_DECIDERS.replace("3d", "4s")));
    const { number } = await openPull(github, "backoff", "src/wait.ts", "export const WAIT_MS = 100;\n");
    const say = async (...comments) => {
      for (const [login, body] of comments) await comment(github, login, number, body);
      await runBundle(github);
    };
    await say(["owner", "/court propose Back off because the loop spins"]);
    await say(["alice", "/court approve"], ["bob", "/court approve"], ["carol", "/court concern 100 ms is long."]);
    await say(["carol", "/court approve\n/court resolve 1 It is fine."]);
    await github.call("owner", "PUT", `/pulls/${number}/merge`, {});
    await setTimeout(7_000);
    await runBundle(github);
    expect(await mergedRecord(github, number)).toMatch(
      /status: accepted[\s\S]*decision-makers: \["alice", "bob", "carol"\][\s\S]*"Back off"[\s\S]*100 ms is long.*Settled by carol.*It is fine/,
    );
  });

  it("fails with one line on a fault in the set-up", async () => {
    expect(await startBundle(await startGitHub(), undefined, { "INPUT_GITHUB-TOKEN": "ghs_wrong" })).toMatchObject({
      code: 1,
      stdout: "::error::GitHub refused github-token. Leave the input out to use the workflow's own token.\n",
      stderr: "",
    });
  });

  it("runs on node24, and holds no path of the machine that made it", () => {
    expect(runs.using).toBe("node24");
    expect(readFileSync(join(ROOT, runs.main), "utf8").includes(join(ROOT, "node_modules"))).toBe(false);
  });
});

it("actionlint passes on every workflow", () => {
  const folder = tempFolder();
  // With `./`, actionlint also checks the inputs against action.yml.
  const written = [
    {},
    { action: "acme/court@v1", model: "cli/codex" },
    { action: "./", model: "openai/m", records: true, run: { installs: ["npm ci --ignore-scripts"] } },
  ].map((choices, index) => {
    const path = join(folder, `${index}.yml`);
    writeFileSync(path, workflowText(choices));
    return path;
  });
  const own = readdirSync(join(ROOT, ".github/workflows")).map((name) => join(".github/workflows", name));
  // actionlint 1.7.12 is older than GitHub's `queue`.
  const args = ["-ignore", 'unexpected key "queue" for "concurrency"', "-stdin-filename", own[0], "-"];
  const lint = (path) => execFileSync("actionlint", args, { cwd: ROOT, input: readFileSync(path) });
  for (const path of [...written, ...own.map((name) => join(ROOT, name))]) expect(String(lint(path))).toBe("");
});
