import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { openCheckout } from "../../src/checkout/checkout.ts";
import { Git } from "../../src/checkout/git.ts";
import { GitCode } from "../../src/checkout/git-code.ts";
import { blobsIn } from "../../src/checkout/git-output.ts";
import { Pattern } from "../../src/evidence/code/pattern.ts";
import { Revision } from "../../src/evidence/code/revision.ts";
import { Search } from "../../src/evidence/code/search.ts";
import { tempFolder } from "../cli/process.ts";
import { checkoutOf, commit, git, writeFiles } from "../support/checkout.ts";

afterEach(() => vi.unstubAllEnvs());

function replaceGit(script) {
  const folder = tempFolder();
  writeFileSync(join(folder, "git"), `#!/bin/sh\n${script}\n`);
  chmodSync(join(folder, "git"), 0o755);
  vi.stubEnv("PATH", folder);
}

const host = { at: async (commit) => `the host's ${commit}`, commitOf: async () => undefined };

async function revisionOf(folder) {
  const code = new GitCode(new Git(folder), host);
  const head = await code.head();
  const revision = new Revision(head, await code.at(head), { isWithheld: () => false, onGrowth() {} });
  await revision.readTree();
  return revision;
}

test.each([
  ["dies", "kill -9 $$", /^`git rev-parse` was killed by SIGKILL\. Check .*`git fsck`/],
  [
    "fails",
    "echo 'fatal: bad config line 3' >&2; echo more >&2; exit 128",
    /^`git rev-parse` failed \(bad config line 3\)/,
  ],
])("a git that %s gives one line with the fix", async (_, script, line) => {
  replaceGit(script);
  const { message } = await openCheckout(".").catch((error) => error);
  expect(message).toMatch(line);
  expect(message).not.toContain("\n");
});

test.each(["", "echo some;"])("a git that hangs is stopped, while other work goes on: %s", async (before) => {
  replaceGit(`${before} /bin/sleep 5`);
  const hanging = new Git(".", 100);
  const order = [];
  const asked = hanging.text(["status"]).catch(({ message }) => order.push(message));
  setImmediate(() => order.push("other work"));
  await asked;
  expect(order).toEqual(["other work", expect.stringMatching(/^`git status` gave no answer .* Check that/)]);
  expect(hanging.failure.message).toBe(order[1]);
});

test("git's plain no is an answer where it may say no, and no failure", async () => {
  const checkout = new Git(checkoutOf({ a: "a" }));
  expect(await new GitCode(checkout, host).commitOf("0123456")).toBeUndefined();
  expect(checkout.failure).toBeUndefined();
});

test("blobs are read alike wherever the pipe cuts them", async () => {
  const output = Buffer.from("aa blob 3\na\nb\nbb missing\ncc blob 0\n\ndd tree 2\nxy\nee blob 4\né\n\n\n");
  for (let size = 1; size <= output.length; size += 1) {
    const chunks = Array.from({ length: Math.ceil(output.length / size) }, (_, n) =>
      output.subarray(n * size, (n + 1) * size),
    );
    const blobs = [];
    for await (const batch of blobsIn(chunks)) blobs.push(...batch.map((blob) => blob?.toString()));
    expect(blobs).toEqual(["a\nb", undefined, "", undefined, "é\n\n"]);
  }
});

test("only committed text is read, and what git lacks is left to the host", async () => {
  const folder = checkoutOf({
    ".github/court.yml": "old",
    ".gitattributes": "* export-ignore eol=crlf",
    "a.txt": "1\n2",
  });
  const [first, second] = [git(folder, "rev-parse", "HEAD"), commit(folder, { ".github/court.yml": "new" })];
  git(folder, "branch", "private", first);
  writeFiles(folder, { "a.txt": "changed" });
  const code = new GitCode(new Git(folder), host);

  expect(String((await code.readFile(".github/court.yml")).bytes)).toBe("new");
  expect([await code.readFile(".github"), await code.readFile("none")]).toEqual([undefined, undefined]);
  const names = ["main", first.slice(0, 7), "private", "--all"];
  expect(await Promise.all(names.map((name) => code.commitOf(name)))).toEqual([second, first, undefined, undefined]);
  expect(await code.at("1".repeat(40))).toBe(`the host's ${"1".repeat(40)}`);
  const revision = await revisionOf(folder);
  expect(await revision.text(revision.tree.file("a.txt"))).toEqual({ text: "1\n2" });
});

test("searches at once each cover every file, of more than memory keeps", async () => {
  const filler = `${"x".repeat(499)}\n`.repeat(1_000);
  const files = Object.fromEntries(Array.from({ length: 130 }, (_, n) => [`f${n}.txt`, filler]));
  const revision = await revisionOf(checkoutOf({ ...files, "a.txt": "needle", "b.png": "needle", "z.txt": "needle" }));
  const search = () => new Search(revision, new Pattern("needle")).run(() => true);
  for (const { files: found, unsearched } of await Promise.all([search(), search()])) {
    expect([found.map(({ path }) => path), [...unsearched]]).toEqual([["a.txt", "z.txt"], [["binary", ["b.png"]]]]);
  }
  expect(revision.size).toBeLessThan(130 * filler.length);
});
