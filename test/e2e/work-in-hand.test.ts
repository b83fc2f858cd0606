import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { launch, ROOT, run } from "../cli/process.ts";
import { restClient } from "../support/agents.ts";
import { checkoutOf, commit, git, writeFiles } from "../support/checkout.ts";
import { citing, FILES, startCitingModel } from "../support/hearing.ts";

const QUESTION = "Should we merge this?";

/** Each advocate makes these look-ups, and then argues this. */
async function setUp(lookups = [], argument = "") {
  const reply = (request, usual) => {
    if (request.kind !== "turn" || lookups.length === 0) return citing(request, usual);
    return request.results.length === 0 ? { lookups } : { ...usual, argument };
  };
  const model = await startCitingModel({ reply });
  const root = checkoutOf({ "src/retry.ts": FILES["src/retry.ts"] }, "--initial-branch", "main");
  const options = { cwd: root, env: model.env };
  const prompts = (kind?) =>
    model.requests.flatMap((each) => (!kind || each.kind === kind ? each.text : [])).join("\n");
  return { model, root, options, prompts, ask: (...args) => run(["ask", ...args], options) };
}

async function serve(root) {
  const server = await launch(["local", "--checkout", root], { env: { PORT: "0" } });
  return server.printed(/(http:\/\/127\.0\.0\.1:\d+)\D/);
}

const checksIn = (messages) => messages.flatMap(({ checks = [] }) => checks);

it("hears a branch with its uncommitted work, whose citations outlive that work", async () => {
  const lookups = [{ diff: "z.ts" }, { log: "" }];
  const { root, ask, prompts } = await setUp(lookups, 'It has "ON DISK" (src/retry.ts:1).');
  git(root, "checkout", "-b", "fix");
  commit(root, { "src/big.ts": "// A long line of a long file.\n".repeat(1_000) });
  writeFiles(root, { "src/retry.ts": "// ON DISK\n", "src/z.ts": "// BEYOND THE CUT\n", ".env": "A=WITHHELD\n" });
  const status = git(root, "status", "--porcelain");

  const { stdout, stderr } = await ask("--json", "--diff", QUESTION);
  const { debate, messages } = JSON.parse(stdout);
  expect(debate.exhibits[0]).toMatchObject({ kind: "diff", base: git(root, "rev-parse", "main") });
  expect(stderr).toMatch(
    /3 uncommitted changes.*4 paths since the merge base with main.*1 of them withheld.*diff is cut/s,
  );
  expect(prompts("framing")).not.toContain("BEYOND THE CUT");
  expect(prompts("turn")).toMatch(/\+\/\/ BEYOND THE CUT.*Uncommitted work/s);
  expect(prompts()).not.toContain("WITHHELD");
  expect(git(root, "status", "--porcelain")).toBe(status);

  git(root, "reset", "--hard");
  git(root, "gc", "--prune=now");
  const url = await serve(root);
  const page = async (address) => (await fetch(url + new URL(address).pathname)).text();
  expect(await page(checksIn(messages)[0].url)).toContain("ON DISK");
  expect(await page(debate.url)).toMatch(/diff was cut.*as it was on disk|as it was on disk.*diff was cut/s);
});

it("reads on in a long file, and takes a shell's pipe", async () => {
  const lookups = [{ read: "plan.md", lines: [30_001, 30_001] }];
  const { root, model, prompts } = await setUp(
    lookups,
    'It says "LAST STEP" (plan.md:30001) and "PIPED" (stdin.txt:1).',
  );
  writeFiles(root, {
    "plan.md": `${"Then do the next step.\r\n".repeat(30_000)}LAST STEP\r\n`,
    "other.md": "UNTRACKED",
  });
  const line = 'echo PIPED | "$0" "$1" ask "$2" --file plan.md --context "See plan.md and src/gone.ts." --json';
  const { stdout, stderr } = await promisify(execFile)(
    "sh",
    ["-c", line, process.execPath, join(ROOT, "dist/cli/main.js"), QUESTION],
    { cwd: root, env: { PATH: process.env.PATH, ...model.env } },
  );
  const { debate, messages } = JSON.parse(stdout);
  expect(debate.exhibits.map(({ name }) => name)).toEqual(["plan.md", "stdin.txt", "src/gone.ts"]);
  expect(stderr).toMatch(/Reading standard input.*plan\.md is cut.*src\/gone\.ts cannot be read \(not found\)/s);
  expect(checksIn(messages).slice(0, 2)).toMatchObject([{ result: "verified" }, { result: "verified" }]);
  expect(prompts("turn")).toContain("30001: LAST STEP");
  expect(prompts()).not.toContain("other.md");
  expect(stdout).toContain("file_cut");
});

it("reads nothing uncommitted with --rev, but for the exclusions", async () => {
  const { root, ask, prompts } = await setUp();
  commit(root, { "old.md": "OLD", "private.md": "WITHHELD" });
  commit(root, { "old.md": "NEWER" });
  writeFiles(root, { "old.md": "ON DISK", ".github/court.yml": "evidence:\n  exclude: [private.md]\n" });
  expect((await ask(QUESTION, "--rev", "HEAD^", "--context", "See old.md and private.md.")).code).toBe(0);
  expect(prompts()).toContain("1: OLD");
  expect(prompts()).not.toMatch(/NEWER|ON DISK|WITHHELD/);
});

it("refuses bad input in one line, before any model is called", async () => {
  const { root, model, ask } = await setUp();
  const refuses = async (fix, ...args) =>
    expect(await ask(...args)).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(`^court: .*${fix}.*\n$`) });
  await refuses("diff is empty", "--diff", QUESTION);
  await refuses("no question", "--diff", "main");
  writeFiles(root, { binary: "a\0b", huge: "x".repeat(1024 * 1024 + 1), empty: "\n" });
  const files = {
    binary: "is binary",
    huge: "over 1 MB",
    empty: "is empty",
    gone: "does not exist",
    src: "is a folder",
  };
  for (const [path, fix] of Object.entries(files)) await refuses(fix, QUESTION, "--file", path);
  expect(model.requests).toEqual([]);
});

it.each(["SIGINT", "SIGKILL"])("lists no hearing that %s stopped during its framing", async (signal) => {
  const { root, model, options } = await setUp();
  const { arrived } = model.holdNext("framing");
  const asking = await launch(["ask", QUESTION], options);
  await arrived;
  await asking.stop(signal);
  expect(readFileSync(join(root, ".court/hearings/1.json"), "utf8")).toBe("");
  const url = await serve(root);
  expect((await restClient(() => url).get("/debates")).debates).toEqual([]);
});
