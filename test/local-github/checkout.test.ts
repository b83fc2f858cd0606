import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { checkoutRepo } from "../../src/checkout/data-folder.ts";
import { Git } from "../../src/checkout/git.ts";
import { PageFiles } from "../../src/checkout/page-files.ts";
import { copyLocalGitHub } from "../../src/local-github/copy.ts";
import { startLocalGitHub } from "../../src/local-github/server.ts";
import { checkoutOf, commit, git, writeFiles } from "../support/checkout.ts";

async function serve(folder, borrowing?) {
  const { fullName, dataFile, seed } = checkoutRepo(folder);
  const options = { dataFile, repos: [{ ...seed, checkout: new PageFiles(new Git(folder)) }] };
  const copy = borrowing && copyLocalGitHub(options, borrowing);
  const github = copy ? { ...copy, close: copy.handOver } : { ...(await startLocalGitHub(options)), fetch };
  onTestFinished(() => github.close());
  const headers = { authorization: `token ${github.tokenFor("maintainer")}` };
  const send = (path, body?, method = body ? "POST" : "GET") =>
    github.fetch(`${github.url}/repos/${fullName}${path}`, { method, headers, body: JSON.stringify(body) });
  return { ...github, send, call: async (...request) => (await send(...request)).json() };
}

test("a checkout is served as it is committed, whatever its work tree and attributes say", async () => {
  const folder = checkoutOf({ "a b/é.txt": "one\n", ".gitattributes": "*.txt export-ignore eol=crlf\n" });
  symlinkSync("a b/é.txt", join(folder, "link"));
  const old = commit(folder);
  git(folder, "update-index", "--add", "--cacheinfo", `160000,${old},vendor`);
  git(folder, "commit", "--quiet", "--message", "Add a submodule");
  writeFiles(folder, { "a b/é.txt": "two\n", "new.txt": "untracked" });
  const { call, send } = await serve(folder);
  const read = async (ref) => atob((await call(`/contents/a b/é.txt?ref=${ref}`)).content);

  const { tree } = await call("/git/trees/main?recursive=1");
  expect(tree.map(({ path, mode, size }) => [path, mode, size]).slice(2)).toEqual([
    ["a b/é.txt", "100644", 4],
    ["link", "120000", 10],
    ["vendor", "160000", undefined],
  ]);
  expect((await send("/tarball")).status).toBe(404);
  expect((await send("/contents/x", { message: "Add", content: "" }, "PUT")).status).toBe(405);

  await call("/git/refs", { ref: "refs/heads/record", sha: old });
  await call("/contents/0001.md", { message: "Add", content: btoa("# One\n"), branch: "record" }, "PUT");
  await call("/pulls", { title: "Record", head: "record", base: "main" });
  commit(folder);
  expect([await read("main"), await read(old.slice(0, 7))]).toEqual(["two\n", "one\n"]);
  expect(await call("/pulls/1/files")).toMatchObject([{ filename: "0001.md" }]);
});

test("borrowers and a host open issues at once, and the host ends up with them all", async () => {
  const folder = checkoutOf({ "README.md": "Hello" });
  const asBorrower = () => serve(folder, "done");
  const open = async ({ call }, title, labels = ["done"]) => {
    const { number } = await call("/issues", { title, labels });
    return [number, (await call(`/issues/${number}/comments`, { body: title })).id];
  };
  const titles = async ({ call }) => (await call("/issues")).map(({ number, title }) => `${number} ${title}`).sort();

  const [host, slow, quick] = [await serve(folder), await asBorrower(), await asBorrower()];
  const opened = [await open(slow, "slow"), await open(host, "unfinished", []), await open(quick, "quick")];
  await quick.close();
  await vi.waitFor(async () => expect(await titles(host)).toEqual(["2 unfinished", "3 quick"]));
  opened.push(await open(host, "later"));
  await slow.close();
  expect(await titles(await asBorrower())).toEqual(["1 slow", "3 quick", "4 later"]);
  await host.close();

  const { call } = await serve(folder);
  const comments = await call("/issues/comments");
  expect(comments.map(({ id }) => id).sort()).toEqual(opened.map(([, id]) => id).sort());
  expect(await call("/labels")).toMatchObject([{ name: "done" }]);
  expect((await call("/issues/1/comments", { body: "Reply" })).id).toBeGreaterThan(opened[0][1]);

  writeFileSync(join(folder, ".court/hearings/9.json"), "{");
  await expect(asBorrower()).rejects.toThrow(/9\.json is damaged/);
});
