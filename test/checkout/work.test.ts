import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Git } from "../../src/checkout/git.ts";
import { diffOf } from "../../src/checkout/git-code.ts";
import { PageFiles } from "../../src/checkout/page-files.ts";
import { defaultBranch } from "../../src/checkout/work/default-branch.ts";
import { pinWork } from "../../src/checkout/work/work.ts";
import { tempFolder } from "../cli/process.ts";
import { checkoutOf, commit, git, writeFiles } from "../support/checkout.ts";

const CONFIG = ".github/court.yml";
const excluding = (glob) => ({ [CONFIG]: `evidence:\n  exclude: [${glob}]\n` });
const onMain = (files) => checkoutOf(files, "--initial-branch", "main");
const pin = (root, request?) => pinWork(new Git(root), request);

/** As the local page reads them. */
function filesAt(root, sha) {
  const page = new PageFiles(new Git(root));
  return Object.fromEntries(page.commit(sha).tree.map(([path, blob]) => [path, String(page.blob(blob))]));
}

function insideGit(root) {
  const entries = readdirSync(join(root, ".git"), { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(path, "base64")]));
}

describe("the work tree", () => {
  it("is HEAD itself while no tracked file has changed", async () => {
    const root = onMain({ a: "1" });
    writeFiles(root, { new: "untracked" });
    expect((await pin(root)).code).toEqual({ commit: git(root, "rev-parse", "HEAD") });
  });

  it("is a child of HEAD with the tracked files on disk, and changes nothing in .git", async () => {
    const root = onMain({ edited: "1", gone: "1", skipped: "1", assumed: "1" });
    git(root, "update-index", "--skip-worktree", "skipped");
    git(root, "update-index", "--assume-unchanged", "assumed");
    git(root, "config", "core.splitIndex", "true");
    writeFiles(root, { edited: "2", staged: "1", skipped: "password", assumed: "password", untracked: "1" });
    git(root, "add", "staged");
    rmSync(join(root, "gone"));
    const [head, before] = [git(root, "rev-parse", "HEAD"), insideGit(root)];

    const { code, keep } = await pin(root);
    await keep();
    expect(filesAt(root, code.commit)).toEqual({ edited: "2", staged: "1", skipped: "1", assumed: "1" });
    expect([code.uncommittedOn, await new Git(root).text(["rev-parse", `${code.commit}^`])]).toEqual([head, head]);
    expect(insideGit(root)).toEqual(before);
  });

  it("still opens after its files are unstaged, its commit is dropped, git has pruned and the checkout has moved", async () => {
    const root = onMain({ "src/a": "1" });
    commit(root, { "lib/b": "amended away" });
    writeFiles(root, { "src/a": "staged" });
    git(root, "add", "src/a");
    const { code, keep } = await pin(root);
    await keep();
    git(root, "reset", "--hard", "HEAD^");
    git(root, "reflog", "expire", "--expire=now", "--all");
    git(root, "gc", "--prune=now");
    const moved = join(tempFolder(), 'a: "b"');
    renameSync(root, moved);
    expect(filesAt(moved, code.commit)).toEqual({ "src/a": "staged", "lib/b": "amended away" });
  });

  it("is pinned and compared with no hook, signer or diff driver", async () => {
    const root = onMain({ a: "1\n", ".gitattributes": "a diff=own" });
    const [program, mark] = [join(root, ".git/hooks/post-index-change"), join(tempFolder(), "ran")];
    mkdirSync(join(root, ".git/hooks"), { recursive: true });
    writeFileSync(program, `#!/bin/sh\ntouch ${mark}\n`, { mode: 0o755 });
    for (const key of ["gpg.program", "diff.external", "diff.own.textconv", "diff.own.command"])
      git(root, "config", key, program);
    git(root, "config", "commit.gpgSign", "true");
    writeFiles(root, { a: "2\n" });
    const { code, base } = await pin(root, { diff: {} });
    expect(await diffOf(new Git(root), base.commit, code.commit)).toEqual([
      { filename: "a", patch: "@@ -1 +1 @@\n-1\n+2" },
    ]);
    expect(existsSync(mark)).toBe(false);
  });

  it("is refused during a merge, unless a commit is named", async () => {
    const root = onMain({ a: "1" });
    git(root, "checkout", "-b", "side");
    commit(root, { b: "1" });
    git(root, "checkout", "main");
    git(root, "merge", "--no-ff", "--no-commit", "side");
    await expect(pin(root)).rejects.toThrow(/merge is in progress.*--rev HEAD/);
    expect(filesAt(root, (await pin(root, { rev: "HEAD" })).code.commit)).toEqual({ a: "1" });
  });
});

describe("a diff", () => {
  it("runs from the merge base, and has the new files that git does not ignore", async () => {
    const root = onMain({ a: "1", ".gitignore": "ignored" });
    const fork = git(root, "rev-parse", "HEAD");
    commit(root, { later: "on main" });
    git(root, "checkout", "-b", "fix", fork);
    commit(root, { committed: "1" });
    writeFiles(root, { a: "2", "é new": "1", ignored: "1", huge: "x".repeat(1_100_000), "inner/x": "1" });
    git(join(root, "inner"), "init");
    const { code, exhibits, leftOut } = await pin(root, { diff: {} });
    expect([exhibits, leftOut]).toEqual([[{ kind: "diff", name: "diff", commit: code.commit, base: fork }], ["huge"]]);
    const changes = await diffOf(new Git(root), fork, code.commit);
    expect(changes.map(({ filename }) => filename)).toEqual(["a", "committed", "é new"]);
  });

  it("starts from origin's default branch, whatever it is called", async () => {
    const clone = tempFolder();
    git(clone, "clone", checkoutOf({ a: "1" }), ".");
    git(clone, "branch", "main");
    expect((await defaultBranch(new Git(clone))).name).toBe("origin/trunk");
  });

  it.each([
    [{ diff: {} }, /no default branch.*Name the base/],
    [{ diff: { base: "--all" } }, /"--all" is no branch or commit here\. Fetch/],
    [{ rev: "v9" }, /"v9" is no branch, tag or commit here\. Fetch/],
  ])("refuses %j", async (request, line) => {
    await expect(pin(checkoutOf({ a: "1" }), request)).rejects.toThrow(line);
  });
});

it("holds the exclusions on disk, at HEAD and at the commit that is named", async () => {
  const root = onMain(excluding("old"));
  commit(root, excluding("head"));
  writeFiles(root, { [CONFIG]: `${excluding("disk")[CONFIG]}  history: false\n` });
  const { withholding } = await pin(root, { rev: "HEAD^" });
  expect(withholding).toEqual({ excluded: ["head", "disk", "old"], allowsHistory: false });
  writeFiles(root, { [CONFIG]: "evidence:\n  exclued: [disk]\n" });
  await expect(pin(root, { rev: "HEAD" })).rejects.toThrow(/court\.yml:2, key evidence\.exclued/);
});

describe("given files", () => {
  it("have a commit of their own, names that hide no file, and no withheld patch", async () => {
    const [root, outside] = [onMain({ "plan.md": "tracked", ...excluding("private") }), tempFolder()];
    const patch = (path) => `diff --git a/${path} b/${path}\n+in ${path}\n`;
    const files = [
      { path: join(root, "docs/new.md"), text: "inside" },
      { path: join(outside, "plan.md"), text: "outside" },
      { text: patch("private/a b.txt") + patch("src/a.ts") + patch(".env") },
    ];
    const { code, exhibits } = await pin(root, { files });
    const withheld = "(A patch is withheld as secret or excluded.)\n";
    expect(filesAt(root, exhibits[0].commit)).toEqual({
      "docs/new.md": "inside",
      "plan-2.md": "outside",
      "stdin.txt": withheld + patch("src/a.ts") + withheld,
    });
    expect(code).toEqual({ commit: git(root, "rev-parse", "HEAD") });
  });

  it.each([".env", "private/plan.md", "link.md", "../.aws/config"])("do not include %s", async (path) => {
    const root = onMain({ "private/plan.md": "x", ...excluding("private") });
    symlinkSync("private/plan.md", join(root, "link.md"));
    await expect(pin(root, { files: [{ path: join(root, path), text: "x" }] })).rejects.toThrow("is withheld");
  });
});
