import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { comment, openIssue, runnerFor } from "../action/runner.ts";
import { launch, ROOT, run, tempFolder } from "../cli/process.ts";
import { registerOverRest } from "../support/agents.ts";
import { checkoutOf, commit, withGit, writeFiles } from "../support/checkout.ts";
import { openPull } from "../support/commits.ts";
import { shop, startGitHub } from "../support/github.ts";
import { startCitingModel } from "../support/hearing.ts";
import { running } from "../support/running.ts";

const sum = (sign) => `module.exports = (a, b) => require("twice")(a ${sign} b);\n`;
const CODE = { ".gitignore": "node_modules\n", "package.json": "{}", "package-lock.json": "{}", "sum.js": sum("+") };
const installed = (version) => ({
  "node_modules/twice/package.json": JSON.stringify({ name: "twice", version }),
  "node_modules/twice/index.js": "module.exports = (n) => 2 * n;",
});
/** An install copies a package of the checkout's own, with a file that the config excludes. */
const OWN = {
  ".github/court.yml": "evidence:\n  exclude: [own/plan.md]\n",
  "own/package.json": '{"name": "own"}',
  "own/plan.md": "WITHHELD",
};
const CHECK = {
  run: "node check.js",
  files: { "check.js": 'const got = require("./sum")(2, 1);\nconsole.log(got);\nprocess.exit(got === 6 ? 0 : 1);\n' },
};
const ASK = ["ask", "Is it right: yes vs no?"];

const runsIn = (messages) => messages.flatMap(({ runs = [] }) => runs);
const offered = (model) => model.requests.some(({ system }) => system.includes('{"run"'));

describe("court ask --run and court rerun", () => {
  it("show a fault, repeat it, and see its fix", async () => {
    const cwd = checkoutOf({ ...CODE, ...installed("1.0.0"), ...OWN, "sum.js": sum("-"), ".env": "WITHHELD" });
    writeFiles(cwd, { "notes.txt": "WITHHELD", "node_modules/twice/.npmrc": "WITHHELD" });
    writeFiles(cwd, { "node_modules/own/package.json": "{}", "node_modules/own/plan.md": "WITHHELD" });
    const steps = [[CHECK, { run: "grep -Rs WITH[H]ELD .; ls -A" }, { run: "true", files: { "../out": "" } }]];
    const model = await startCitingModel({ reply: running(steps) });
    const asked = await run([...ASK, "--run", "--json"], { cwd, env: model.env });
    const { messages } = JSON.parse(asked.stdout);
    const [check, look] = runsIn(messages);
    expect(check).toMatchObject({ command: CHECK.run, files: CHECK.files, exit_code: 1, output: "2" });
    expect(look.output).toBe(".github\n.gitignore\nnode_modules\nown\npackage-lock.json\npackage.json\nsum.js");
    expect(model.requests.map(({ text }) => text).join()).toContain("leaves the copy");
    expect(messages.at(-1).verdict.grounds[0].basis).toBe("run");
    expect(asked.stderr).toMatch(new RegExp(`1 runs node check.js.*1 ran run:${check.id}: exit code 1`, "s"));

    const same = await run(["rerun", "1"], { cwd });
    expect(same).toMatchObject({ code: 0, stderr: "2 runs repeated: none with another exit code.\n" });
    expect(same.stdout).toMatch(
      / {4}node check.js\nFile check.js.*Then, at \w+: exit code 1\n {4}2\nNow, at \w+: exit code 1/s,
    );
    expect(same.stdout).not.toContain("Note:");

    const fixed = commit(cwd, { "sum.js": sum("+"), ...installed("1.1.0") });
    writeFiles(cwd, { "package-lock.json": "[]" });
    const later = await run(["rerun", "1", `run:${check.id}`, "--at", "HEAD", "--json"], { cwd });
    expect(later.code).toBe(1);
    expect(JSON.parse(later.stdout).runs).toMatchObject([
      {
        first: { exit_code: 1 },
        again: { commit: fixed, exit_code: 0, output: "6" },
        same: false,
        notes: [expect.stringContaining("lock file differs"), expect.stringContaining("packages differ")],
      },
    ]);
    expect((await run(["rerun", "1", "ffff0"], { cwd })).stderr).toContain(`Give one of ${check.id}, ${look.id}.`);
    expect((await run(["rerun", "1", "--at", "nowhere"], { cwd })).stderr).toContain('"nowhere" is no branch');
  });

  it("compare uncommitted work with its base, and repeat that after the work has gone", async () => {
    const cwd = checkoutOf({ ...CODE, ...installed("1.0.0") });
    writeFiles(cwd, { "sum.js": sum("-") });
    const model = await startCitingModel({ reply: running([[{ ...CHECK, at: "both" }]]) });
    const asked = await run([...ASK, "--run", "--json", "--diff", "HEAD"], { cwd, env: model.env });
    expect(runsIn(JSON.parse(asked.stdout).messages).map(({ output }) => output)).toEqual(["6", "2"]);
    writeFiles(cwd, { "sum.js": sum("+") });
    const repeated = await run(["rerun", "1", "--json"], { cwd });
    expect(JSON.parse(repeated.stdout).runs.map(({ again }) => again.output)).toEqual(["6", "2"]);
    const elsewhere = await run(["rerun", "1", "--json", "--at", "HEAD"], { cwd });
    expect(JSON.parse(elsewhere.stdout).runs).toMatchObject([{ first: { output: "2" }, again: { output: "6" } }]);
    expect(elsewhere.stderr).not.toContain("uncommitted changes");
    writeFiles(cwd, { "sum.js": sum("/") });
    expect((await run(["rerun", "1", "--at", "HEAD"], { cwd })).stderr).toContain("not see your uncommitted changes");
    expect((await run(["show", "1"], { cwd })).stdout).toContain("court ask --run --reconsider 1");
  });

  it("run nothing unless asked, and spend nothing without a sandbox", async () => {
    const cwd = checkoutOf(CODE);
    writeFiles(cwd, { ".env": "COURT_RUN=true\nINPUT_RUN=true\n" });
    const model = await startCitingModel({ reply: running([[CHECK]]) });
    for (const args of [ASK, ["local", "--checkout"]]) {
      expect(await run([...args, "--run"], { cwd, env: { ...model.env, PATH: withGit() } })).toEqual({
        code: 1,
        stdout: "",
        stderr: expect.stringMatching(/^court: Runs need bubblewrap.*\n$/),
      });
    }
    expect((await run(["local", "--run"], { cwd })).stderr).toContain("Add --checkout");
    expect(model.requests).toEqual([]);
    expect((await run(ASK, { cwd, env: model.env })).code).toBe(0);
    expect(offered(model)).toBe(false);
    expect((await run(["rerun", "1"], { cwd })).stderr).toContain("cites no run");
  });

  it("leave no process after Ctrl-C", async () => {
    const sleep = `sleep 40.${process.pid}`;
    const isRunning = () => execFileSync("ps", ["-eo", "args"], { encoding: "utf8" }).includes(`\n${sleep}`);
    const model = await startCitingModel({ reply: running([[{ run: sleep }]]) });
    const asking = await launch([...ASK, "--run"], { cwd: checkoutOf(CODE), env: model.env });
    await expect.poll(isRunning, { timeout: 30_000 }).toBe(true);
    expect((await asking.stop("SIGINT")).stderr).not.toContain("ran run:");
    await expect.poll(isRunning).toBe(false);
  });
});

it("court local --checkout --run offers runs to a person's hearing, and none to a key's", async () => {
  const model = await startCitingModel({ reply: running([[CHECK]]) });
  const cwd = checkoutOf({ ...CODE, ...installed("1.0.0") });
  const server = await launch(["local", "--checkout", "--run"], { cwd, env: { ...model.env, PORT: "0" } });
  const url = await server.printed(/(http:\/\/127\.0\.0\.1:\d+)\D/);

  const agent = await registerOverRest(() => url, "agent");
  await agent.post("/debates", { question: "Is it right?", format: "hearing" });
  await expect.poll(() => model.requests.at(-1)?.kind, { timeout: 60_000 }).toBe("verdict");
  expect(model.requests.some(({ system }) => system.includes('{"read"'))).toBe(true);
  expect(offered(model)).toBe(false);

  const body = new URLSearchParams({ as: "maintainer", title: "Sum", body: "/court debate Right vs Wrong" });
  await fetch(`${url}/local/checkout/issues/new`, { method: "POST", body });
  await expect
    .poll(() => model.requests.map(({ text }) => text).join(), { timeout: 60_000 })
    .toMatch(/run:\w+ on commit \w+: exit code 0/);
});

it("court doctor tests the sandbox, and names the fix", async () => {
  expect((await run(["doctor"])).stdout).toMatch(/^ok {4}runs: the sandbox passed its test/m);
  expect((await run(["doctor"], { env: { PATH: withGit() } })).stdout).toMatch(/^ok {4}runs: .*install bubblewrap/m);
});

it("the Action's bundle compares a pull request with its base, for a maintainer and not for a stranger", async () => {
  const out = tempFolder();
  execFileSync(process.execPath, ["scripts/bundle.mjs", "--out", out], { cwd: ROOT });
  const files = { ...CODE, ".github/court.yml": "permissions:\n  open: anyone\n" };
  const github = await startGitHub({ repos: [shop({ files })] });
  const model = await startCitingModel({ reply: running([[CHECK, { ...CHECK, at: "base" }]]) });
  const workspace = checkoutOf({ ...CODE, ...installed("1.0.0") });
  const act = async (more = {}) => {
    const inputs = { INPUT_MODEL: model.env.COURT_MODEL, "INPUT_MODEL-URL": model.env.COURT_MODEL_URL };
    const env = { ...runnerFor(github).variables, ...inputs, INPUT_RUN: "true", GITHUB_WORKSPACE: workspace, ...more };
    return (await launch([], { script: join(out, "index.mjs"), env })).ended;
  };
  const debate = "/court debate Merge vs Wait";

  await comment(github, "stranger", await openIssue(github, "It adds."), debate);
  expect((await act({ GITHUB_WORKSPACE: tempFolder() })).stdout).toMatch(/^::error::.*actions\/checkout.*\n$/);
  expect((await act({ INPUT_RUN: "yes" })).stdout).toMatch(/^::error::.*true or false.*\n$/);
  expect(model.requests).toEqual([]);
  expect((await act()).code).toBe(0);
  expect(model.requests.at(-1).kind).toBe("verdict");
  expect(offered(model)).toBe(false);

  const pull = await openPull(github, "minus", "sum.js", sum("-"));
  await comment(github, "owner", pull.number, debate);
  expect((await act()).code).toBe(0);
  const hearing = String(pull.number + 1);
  const GH_TOKEN = github.local.tokenFor("teammate");
  const env = { GITHUB_API_URL: github.url, COURT_REPO: github.repo, GH_TOKEN };
  const repeated = await run(["rerun", hearing, "--json"], { cwd: workspace, env });
  expect(repeated.code).toBe(0);
  expect(JSON.parse(repeated.stdout).runs).toMatchObject([
    { first: { exit_code: 1, output: "2" }, again: { exit_code: 1 }, notes: [] },
    { first: { exit_code: 0, output: "6" }, again: { exit_code: 0 }, notes: [] },
  ]);
});
