import { expect, it, onTestFinished } from "vitest";
import { Git } from "../../src/checkout/git.ts";
import { PageFiles } from "../../src/checkout/page-files.ts";
import { SAMPLE } from "../../src/cli/sample/play.ts";
import { startLocalGitHub } from "../../src/local-github/server.ts";
import { checkoutOf, commit } from "../support/checkout.ts";

async function serve(seed) {
  const github = await startLocalGitHub({ repos: [{ owner: "local", name: "debates", ...seed }], anyLogin: true });
  onTestFinished(() => github.close());
  return github;
}

const pageAt = async (url) => (await fetch(url)).text();

it("the sample's ruling cites a commit, which the page opens", async () => {
  const github = await serve(SAMPLE.repository);
  const hearing = await pageAt(await SAMPLE.play(github, "local/debates"));
  expect(hearing).not.toMatch(/❌|❔/);
  const [, url] = /shipped orders twice before.*?href="([^"]+\/commit\/\w+)"/s.exec(hearing);
  expect(await pageAt(new URL(url, github.url))).toMatch(
    /Stop repeating jobs.*shipped 12 orders twice.*"added">\+ +\/\/ Popping/s,
  );
});

it("a checkout's commit is shown as text, and an unknown one is not found", async () => {
  const folder = checkoutOf({ "a.html": "old\n" });
  const sha = commit(folder, { "a.html": "<script>\n" });
  const { url } = await serve({ checkout: new PageFiles(new Git(folder)) });
  const page = await pageAt(`${url}/local/debates/commit/${sha.slice(0, 8)}`);
  expect(page).toMatch(/<h1>Change .*"removed">-old.*"added">\+&lt;script&gt;/s);
  expect((await fetch(`${url}/local/debates/commit/--all`)).status).toBe(404);
});
