import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { launch, ROOT, run, tempFolder } from "../cli/process.ts";
import { checkoutOf, git, withGit } from "../support/checkout.ts";
import { AGENTS, agentEnvironment, installAgents } from "../support/coding-agents.ts";
import { citing, FILES } from "../support/hearing.ts";
import { answerTo } from "../support/mock-model.ts";
import { promptIn, startWireModel } from "../support/wire-model.ts";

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

it("installs globally from npm pack on a fresh clone, and rules through each real coding agent", {
  timeout: INSTALL_MS,
}, async () => {
  const [clone, prefix] = [await freshClone(), tempFolder()];
  const tarball = (await shell(clone, "npm", "pack", "--silent", ...QUIETLY)).trim();
  await shell(prefix, "npm", "install", "--global", "--prefix", prefix, join(clone, tarball), ...QUIETLY);
  await expectWorking(join(prefix, "bin/court"));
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
