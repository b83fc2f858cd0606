import { expect, it } from "vitest";
import { Git } from "../../src/checkout/git.ts";
import { PageFiles } from "../../src/checkout/page-files.ts";
import { run, tempFolder } from "../cli/process.ts";
import { checkoutOf, git, writeFiles } from "../support/checkout.ts";
import { commitFile } from "../support/commits.ts";
import { startCourt } from "../support/court.ts";
import { shop, startGitHub } from "../support/github.ts";
import { startCitingModel } from "../support/hearing.ts";
import { running } from "../support/running.ts";

/** The author's checkout, what GitHub has of it, and a teammate's clone. */
async function setUp(files) {
  const root = checkoutOf(files);
  const [pushed, clone] = [tempFolder(), tempFolder()];
  for (const folder of [pushed, clone]) git(folder, "clone", "--quiet", root, ".");
  const github = await startGitHub({ repos: [shop({ checkout: new PageFiles(new Git(pushed)) })] });
  git(root, "remote", "add", "origin", `${github.repoUrl}.git`);
  git(clone, "remote", "set-url", "origin", `${github.repoUrl}.git`);
  const envOf = (login) => ({ GITHUB_API_URL: github.url, GITHUB_TOKEN: github.local.tokenFor(login) });
  const teammate = (...args) => run(args, { cwd: clone, env: { ...envOf("teammate"), COURT_REPO: github.repo } });
  return { root, github, envOf, teammate };
}

it("a teammate repeats the runs of a published ruling", async () => {
  const { root, github, envOf, teammate } = await setUp({ "n.txt": "old\n" });
  writeFiles(root, { "n.txt": "new\n" });
  const job = { run: "sh my_check.sh", files: { "my_check.sh": "# @bot <b>\ncat n.txt\n" }, at: "both" };
  const model = await startCitingModel({ reply: running([[job]]) });
  await run(["ask", "Is it right: yes vs no?", "--run", "--diff", "HEAD"], { cwd: root, env: model.env });
  expect((await run(["rerun", "99"], { cwd: root })).stderr).toContain("no hearing 99. `court list`");
  const publish = (env) => run(["publish", "1", "--local", "--propose", "--yes"], { cwd: root, env });
  expect((await publish({ GITHUB_API_URL: github.url })).stderr).toMatch(/no token.*prints it\.\n$/);
  expect((await publish(envOf("owner"))).stderr).toContain("will give no reminders");

  const own = await teammate("rerun", "1");
  expect(own.stderr).toMatch(/as owner posted them.*on uncommitted work over \w{7}, after the change.*--at/s);
  expect(own.stdout).toMatch(/Now, at \w{7}, before the change: exit code 0\n {4}old/);
  expect(own.code).toBe(1);
  const at = await teammate("rerun", "1", "--at", "HEAD", "--json");
  const each = { command: job.run, files: job.files, again: { output: "old" }, notes: [], post: { by: "owner" } };
  expect(JSON.parse(at.stdout).runs).toMatchObject([{ ...each, first: { output: "new" } }]);
});

it.each(["a new issue", "a comment"])("a teammate is told whose decision, from %s, does not count", async (place) => {
  const cwd = checkoutOf({ "n.txt": "old\n" }, "--initial-branch", "main");
  const clerk = await startCourt({ mode: "token" });
  const { github } = clerk;
  git(cwd, "remote", "add", "origin", `${github.repoUrl}.git`);
  const propose = "/court propose Keep it";
  const number = await clerk.openIssue("owner", { title: "Queue", body: place === "a comment" ? "Which?" : propose });
  await clerk.settle();
  if (place === "a comment") await clerk.say("owner", number, propose);
  await clerk.say("owner", number, "/court confirm");
  await commitFile(github, ".github/court.yml", "clerks: [7]\n");
  const env = { GITHUB_API_URL: github.url, GITHUB_TOKEN: github.local.tokenFor("pro"), COURT_REPO: github.repo };
  const court = (...args) => run(args, { cwd, env });

  const line = 'clerks: [7, "teammate"]';
  const checked = await court("check");
  expect(checked.stderr).toContain(`#${number} was not checked: teammate recorded it`);
  expect(checked.stdout).toMatch(/^This check is incomplete/);
  for (const { stderr } of [checked, await court("rerun", `${number}`), await court("export", `${number}`)]) {
    expect(stderr).toContain(line);
  }
  if (place === "a new issue") return;

  // The checkout never gets the line.
  await commitFile(github, ".github/court.yml", `${line}\n`);
  expect(await court("check")).toMatchObject({ stderr: "", stdout: expect.stringContaining("no standing decision") });
  expect((await court("rerun", `${number}`)).stderr).toContain("cites no run");
});
