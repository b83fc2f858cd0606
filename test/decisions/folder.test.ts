import { pino } from "pino";
import { expect, it, onTestFinished, vi } from "vitest";
import { AccountReader } from "../../src/api/account/reader.ts";
import { GitHubApp } from "../../src/github/app.ts";
import { Repo } from "../../src/github/repo.ts";
import { connectRepo } from "../support/clients.ts";
import { commitFile } from "../support/commits.ts";
import { startEmulate } from "../support/emulate.ts";
import { refusal, requestLine, shop, startGitHub } from "../support/github.ts";

const log = pino({ level: "silent" });
const manyRecords = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`adr/${at}-a.md`, `# Adopt widget${at}x`]));

/** Gives the titles of what a debate on `question` would list. */
function askerOf(repo) {
  const { precedents } = new AccountReader(repo, { id: 1, login: "owner" }, log).context;
  return async (question, decisionsPath = "adr") => {
    const related = await precedents.relatedTo({ question, description: "", settings: { decisionsPath } });
    return related.map(({ title }) => title);
  };
}

async function startRepo(files) {
  const github = await startGitHub({ repos: [shop({ files })] });
  return { github, ask: askerOf(connectRepo(github)) };
}

it("follows the folder, fetching only what changed", async () => {
  const { github, ask } = await startRepo({
    "adr/0003-a.md": "# Cache pages",
    "adr/api/0001-b.rst": "Cache images\n============",
    "adr/0004-c.adoc": Buffer.from("= Cache fonts\n\nCaf\xe9.", "latin1"),
    "adr/README.md": "# Cache links",
    "adr/.secrets/a.md": "# Cache passwords",
    "other.md": "# Cache others",
  });
  const found = async () =>
    (
      await Promise.all(["pages", "images", "fonts", "links", "passwords", "others"].map((what) => ask(`${what}?`)))
    ).flat();
  expect(await found()).toEqual(["Cache pages", "Cache images", "Cache fonts"]);

  await commitFile(github, "adr/0003-a.md", "# Print pages");
  github.takeRequests();
  expect(await found()).toContain("Print pages");
  expect(
    github
      .takeRequests()
      .map(requestLine)
      .filter((line) => /blobs|tarball/.test(line)),
  ).toHaveLength(1);
  expect(await ask("Print pages?", "missing")).toEqual([]);
});

it("finds the oldest and the newest of 2,000 records in a few requests", async () => {
  const { github, ask } = await startRepo(manyRecords(2_000));
  expect(await ask("Drop widget0x?")).toEqual(["Adopt widget0x"]);
  expect(github.takeRequests().length).toBeLessThanOrEqual(8);
  expect(await ask("Drop widget1999x?")).toEqual(["Adopt widget1999x"]);
});

it("with no archive reads 100 records at a time, newest first, and picks up after a failure", async () => {
  const { github, ask } = await startRepo(manyRecords(101));
  github.intercept(/tarball/, () => refusal(404, "Not Found"));
  expect([await ask("Drop widget0x?"), await ask("Drop widget0x?")]).toEqual([[], ["Adopt widget0x"]]);

  await commitFile(github, "adr/0-a.md", "# Adopt gadgets");
  github.intercept(/blobs/, () => refusal(401, "Bad credentials"), 1);
  await expect(ask("Gadgets?")).rejects.toThrow();
  expect(await ask("Gadgets?")).toEqual(["Adopt gadgets"]);
});

it("keeps no opening waiting for a slow archive, which is there for the next", async () => {
  const { github, ask } = await startRepo(manyRecords(9));
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  let release;
  const asked = new Promise<void>((resolve) =>
    github.intercept(/tarball/, ({ forward }) => {
      resolve();
      return new Promise((go) => (release = go)).then(() => forward());
    }),
  );
  const first = ask("Drop widget1x?");
  await asked;
  vi.setSystemTime(Date.now() + 10_000);
  expect(await ask("Drop widget1x?")).toEqual([]);
  release();
  expect(await first).toEqual(["Adopt widget1x"]);
});

it("reads the folder on emulate, which has no archive", async () => {
  const github = await startEmulate();
  onTestFinished(() => github.close());
  for (const [path, text] of Object.entries(manyRecords(5))) {
    await github.call("alice", "PUT", `/contents/${path}`, { message: "Add", content: btoa(text) });
  }
  const { id: appId, privateKey, webhookSecret, installationId } = github.app;
  const app = new GitHubApp({ appId, privateKey, webhookSecret, baseUrl: github.url, limits: false, log });
  expect(await askerOf(new Repo(app.connect(installationId), github.repo))("Drop widget0x?")).toEqual([
    "Adopt widget0x",
  ]);
});
