import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { comment, openIssue } from "../action/runner.ts";
import { launch, ROOT, run, tempFolder } from "../cli/process.ts";
import { checkoutOf, commit, git, withGit, writeFiles } from "../support/checkout.ts";
import { AGENTS, agentEnvironment, installAgents } from "../support/coding-agents.ts";
import { shop, startGitHub } from "../support/github.ts";
import { citing, FILES, startCitingModel } from "../support/hearing.ts";
import { answerTo } from "../support/mock-model.ts";
import { promptIn, startWireModel } from "../support/wire-model.ts";
import { runJob } from "./workflow-job.ts";

const INSTALL_MS = 900_000;
const QUIETLY = ["--prefer-offline", "--no-audit", "--no-fund"];

/** As from a user's shell: without what `npm run` adds for this checkout. */
async function shell(cwd, command, ...args) {
  const inherited = /^(npm_(package|lifecycle|config_(local_prefix|prefix|global_prefix))|NODE_ENV$)/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name)));
  return (await promisify(execFile)(command, args, { cwd, env })).stdout;
}

/** The work tree's files as a repo of their own, with nothing installed or built. */
async function freshClone() {
  const clone = tempFolder();
  const files = await shell(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0")) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(clone, file));
  }
  await shell(clone, "git", "init", "-q");
  await shell(clone, "git", "add", ".");
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  await shell(clone, "git", ...author, "commit", "-qm", "Court");
  return clone;
}

async function expectWorking(script) {
  expect((await run(["--help"], { script })).stdout).toMatch(
    /ask.*local.*serve.*init.*doctor.*mcp.*wait.*agent.*export.*verify/s,
  );
  const local = await launch(["local"], { script, env: { PORT: "0" } });
  const verdict = new URL(await local.printed(/has reached its verdict: (\S+)\n/));
  expect(await (await fetch(verdict)).text()).toContain("scripted");
  expect((await fetch(`${verdict.origin}/_page/assets/mermaid.js`, { method: "HEAD" })).status).toBe(200);
  expect(await local.stop()).toMatchObject({ code: 0, stderr: "" });
  await (await launch(["init", "--app"], { script })).printed(/create the App/);
}

async function expectRulingThrough(agent, script) {
  const wire = await startWireModel((_, request) => {
    const prompt = promptIn(request);
    return JSON.stringify(citing(prompt, answerTo(prompt)));
  });
  onTestFinished(() => wire.close());
  const [bin, cwd] = [await installAgents(), checkoutOf(FILES)];
  const env = { ...agentEnvironment(bin, wire.url), PATH: withGit(bin) };
  const asked = await run(["ask", "Keep our retry loop?", "--model", `cli/${agent}`], { script, cwd, env });
  expect(asked).toMatchObject({ code: 0, stderr: expect.stringContaining("Advocate 2 reads src/retry.ts") });
  expect(asked.stdout).toContain("(src/retry.ts:2-3)");
  expect(asked.stdout).toContain(`cli/${agent}`);
  expect(git(cwd, "status", "--porcelain")).toBe("");
}

async function expectHearingInNewRepo(script) {
  const cwd = tempFolder();
  git(cwd, "init", "--quiet", "--initial-branch", "main");
  const [court, model] = [(...args) => run(args, { script, cwd }), await startCitingModel()];
  const { code, stdout } = await court("init", "--records", "--model", model.env.COURT_MODEL);
  expect(code).toBe(0);
  expect((await court("doctor")).stdout).toMatch(/^ok {4}workflow: .*\nok {4}action: /);

  await expect(shell(cwd, "actionlint")).rejects.toMatchObject({ stdout: expect.stringContaining('"queue"') });
  writeFiles(cwd, { ".github/actionlint.yaml": /^ {2}paths:\n.*\n.*\n/m.exec(stdout)[0] });
  expect(await shell(cwd, "actionlint")).toBe("");

  commit(cwd, FILES);
  const pushed = git(cwd, "ls-files").split("\n");
  const files = Object.fromEntries(pushed.map((path) => [path, readFileSync(join(cwd, path), "utf8")]));
  const github = await startGitHub({ repos: [shop({ files })] });
  const settings = { "vars.COURT_MODEL_URL": model.env.COURT_MODEL_URL, "secrets.COURT_MODEL_KEY": "made-up" };
  const number = await openIssue(github, "It spins.", "Should we keep our own retry loop?");
  const say = async (body) => {
    const posted = await comment(github, "owner", number, body);
    const event = { action: "created", comment: posted, issue: await github.issue(number) };
    const ended = await runJob("court", { origin: cwd, github, event, settings });
    expect(ended).toEqual({ code: 0, stderr: "", stdout: "Debates read: 1.\n" });
    return (await github.comments(number)).at(-1).body;
  };
  expect(await say("/court debate Keep vs Replace")).toMatch(/Follow Replace[\s\S]*src\/retry.ts#L2-L3/);
  expect(await say("/court confirm")).toContain("in a pull request: [docs/decisions/0001-");
  const [pull] = await github.call("owner", "GET", "/pulls");
  expect(await github.call("owner", "GET", `/pulls/${pull.number}/files`)).toMatchObject([
    { filename: expect.stringMatching(/^docs\/decisions\/0001-/), patch: expect.stringContaining("status: accepted") },
  ]);
}

it("installs globally from npm pack on a fresh clone, sets a repo up, and rules through each real coding agent", {
  timeout: INSTALL_MS,
}, async () => {
  const [clone, prefix] = [await freshClone(), tempFolder()];
  const tarball = (await shell(clone, "npm", "pack", "--silent", ...QUIETLY)).trim();
  await shell(prefix, "npm", "install", "--global", "--prefix", prefix, join(clone, tarball), ...QUIETLY);
  await expectWorking(join(prefix, "bin/court"));
  await expectHearingInNewRepo(join(prefix, "bin/court"));
  for (const agent of AGENTS) await expectRulingThrough(agent, join(prefix, "bin/court"));
});

it("installs from a git URL", { timeout: INSTALL_MS }, async () => {
  const [clone, project] = [await freshClone(), join(tempFolder(), "project")];
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  await shell(project, "npm", "install", `git+${pathToFileURL(clone)}`, ...QUIETLY);
  await expectWorking(join(project, "node_modules/.bin/court"));
});

it("says how to install globally from a git URL", { timeout: INSTALL_MS }, async () => {
  const [clone, prefix] = [await freshClone(), tempFolder()];
  const install = shell(
    prefix,
    "npm",
    "install",
    "--global",
    "--prefix",
    prefix,
    `git+${pathToFileURL(clone)}`,
    ...QUIETLY,
  );
  await expect(install).rejects.toThrow("Add --install-links to the command.");
});
