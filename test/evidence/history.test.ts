import { validate } from "@octokit/graphql-schema";
import { describe, expect, it } from "vitest";
import { readDiff } from "../../src/evidence/diff.ts";
import { BLAME_QUERY } from "../../src/github/commits.ts";
import { headOfMain, openPull } from "../support/commits.ts";
import { seatAt } from "../support/evidence.ts";
import { refusal, requestLine, shop, startGitHub } from "../support/github.ts";

const SEED = {
  files: { "src/retry.ts": "a\nb\nc\n", ".env": "A=1" },
  commits: [{ message: "Wait\n\nThe bank bans us.\n\nReviewed-by: Ann", files: { "src/retry.ts": "a\nwait\nb\nc\n" } }],
};

async function setUp(seed = SEED) {
  const github = await startGitHub({ repos: [shop(seed)] });
  const shas = (await github.call("owner", "GET", "/commits")).map(({ sha }) => sha).reverse();
  return { github, shas };
}

function listIn(github, sha, files) {
  github.intercept(new RegExp(`commits/${sha}$`), async ({ forward }) =>
    Response.json({ ...(await (await forward()).json()), files }),
  );
}

/** The embedded GitHub cannot rename, so a commit's files are replaced with what GitHub lists for a rename. */
function renameIn(github, sha, from, to) {
  listIn(github, sha, [{ filename: to, previous_filename: from, status: "renamed" }]);
}

describe("history through GitHub's API", () => {
  it("asks for blame in terms of GitHub's schema", () => {
    expect(validate(BLAME_QUERY)).toEqual([]);
    expect(validate(BLAME_QUERY.replace("endingLine", "lastLine"))).toHaveLength(1);
  });

  it("gives a log, a blame and a commit with its pull request, in three requests at most", async () => {
    const { github, shas } = await setUp();
    const pull = await openPull(github, "more", "src/retry.ts", "a\nwait\nb\nc\nd\n");
    await github.call("owner", "PUT", `/pulls/${pull.number}/merge`);
    const [first, wait, edit] = [...shas, pull.head.sha].map((sha) => sha.slice(0, 10));
    const { lookUp, help } = await seatAt(github);
    await lookUp({ read: "src/retry.ts" });
    for (const [request, result] of [
      [{ log: "src/retry.ts" }, `\n${edit} \\S+ Edit\n${wait} \\S+ Wait\n${first} `],
      [{ blame: "src/retry.ts", lines: [2, 5] }, `\n2: ${wait} \\S+ Wait\n3-4: ${first} .*\n5: ${edit} `],
      [{ show: wait }, "The bank bans us.\n\n1 file changed.\n[^]*\\+wait"],
      [{ show: edit }, "From #1 \\(pull request, merged\\) A change"],
      [{ show: first }, "Withheld as secret or excluded: 1 file"],
    ]) {
      github.takeRequests();
      expect(await lookUp(request)).toMatch(new RegExp(result));
      expect(github.takeRequests().length).toBeLessThanOrEqual(3);
    }
    expect(help).not.toContain('"text"');
    expect(await lookUp({ log: "", text: "wait" })).toContain('takes no "text" here');
  });

  it("reads no commit of another branch, and none for a key in a private repository", async () => {
    const { github } = await setUp({ ...SEED, private: true });
    const { head } = await openPull(github, "more", "new.ts", "x");
    const { lookUp, check } = await seatAt(github);
    expect(await lookUp({ show: head.sha })).toContain("is not the pinned commit");
    expect(await lookUp({ show: "0123456" })).toContain("is no commit");
    const link = `${github.repoUrl}/commit/${await headOfMain(github)}`;
    expect(await check(link)).toMatchObject([{ result: "verified", url: link }]);
    expect(await check(link, "agt_1")).toMatchObject([{ result: "unchecked" }]);
  });

  it("follows a rename backwards in a log", async () => {
    const { github, shas } = await setUp({
      files: { "old.ts": "a" },
      commits: [{ message: "Move", files: { "new.ts": "a" } }],
    });
    renameIn(github, shas[1], "old.ts", "new.ts");
    expect(await (await seatAt(github)).lookUp({ log: "new.ts" })).toMatch(/ Move\n.* Initial commit$/);
  });

  it.each(["gone", "taken by a new file"])("withholds a file under an earlier name that is %s", async (fate) => {
    const commits = [{ message: "Hide", files: { "private/plan.md": "Buy Acme", "plan.md": "" } }];
    const { github, shas } = await setUp({ files: { "plan.md": "Buy Acme", "a.ts": "open" }, commits });
    renameIn(github, shas[1], "plan.md", "private/plan.md");
    if (fate === "gone") {
      github.intercept(/git\/trees/, () => Response.json({ tree: [{ path: "a.ts", type: "blob", sha: "1" }] }));
      github.intercept(/compare/, () => Response.json({ status: "ahead" }));
    }
    const shown = await (await seatAt(github)).lookUp({ show: shas[0] });
    expect(shown).toMatch(/excluded: 1 file[\s\S]*\+open/);
    expect(shown).not.toContain("Acme");
  });

  it("withholds an excluded folder whole under its earlier name, though GitHub saw no rename", async () => {
    const files = { "old/gone.txt": "Acme is gone", "old/prices.txt": "Acme pays 5", "a.ts": "open" };
    const commits = [
      { message: "Tidy", files: { "old/gone.txt": "" } },
      { message: "Hide", files: { "old/prices.txt": "", "private/prices.txt": "Acme pays 5\nOthers pay more" } },
    ];
    const { github, shas } = await setUp({ files, commits });
    // A seed cannot delete a file, so each that it empties is listed as removed.
    const removed = (filename) => ({ filename, status: "removed", patch: `@@ -1 +0,0 @@\n-${files[filename]}` });
    listIn(github, shas[1], [removed("old/gone.txt")]);
    listIn(github, shas[2], [removed("old/prices.txt"), { filename: "private/prices.txt", status: "added" }]);
    github.intercept(/git\/trees/, () => Response.json({ tree: [{ path: "a.ts", type: "blob", sha: "1" }] }));
    const { lookUp } = await seatAt(github);
    for (const show of shas) expect(await lookUp({ show })).not.toMatch(/Acme|\.txt/);
    expect(await lookUp({ show: shas[0] })).toMatch(/excluded: 2 files[\s\S]*\+open/);
  });

  it("goes on when blame times out", async () => {
    const { github } = await setUp();
    github.intercept(/graphql/, () => Response.json({ data: null, errors: [{ message: "timedout" }] }));
    expect(await (await seatAt(github)).lookUp({ blame: "src/retry.ts" })).toContain('Try "log"');
  });
});

it("withholds the old side of a diff that moves a folder to an excluded name", () => {
  const changes = [
    { filename: "old/gone.txt", status: "removed", patch: "-Acme is gone" },
    { filename: "old/prices.txt", status: "removed", patch: "-Acme pays 5" },
    { filename: "vault/prices.txt", status: "added", patch: "+Acme pays 6" },
    { filename: "src/dead.ts", status: "removed", patch: "-open" },
  ];
  expect(readDiff(changes, (path) => path.startsWith("vault/")).open).toEqual([changes[3]]);
});

describe("a search of issues", () => {
  it("lists issues and pull requests of this repository alone", async () => {
    const { github } = await setUp();
    await github.call("owner", "POST", "/issues", { title: "Lost jobs", body: "After a change." });
    await github.call("owner", "POST", "/issues", { title: "Other" });
    await openPull(github, "more", "new.ts", "x");
    const { lookUp } = await seatAt(github);
    github.takeRequests();
    expect(await lookUp({ issues: "change repo:acme/secret" })).toContain("Leave out repo:acme/secret");
    expect(github.takeRequests()).toEqual([]);
    expect((await lookUp({ issues: '("change OR is:pr repo:acme/shop' })).split("\n").slice(1)).toEqual([
      "#1 (issue, open) Lost jobs",
      "#3 (pull request, open) A change",
    ]);
    expect(github.takeRequests().map(requestLine).sort()[0]).toContain("q=repo:acme/shop is:issue change&");
    github.intercept(/search/, () => refusal(422, "Validation Failed"));
    expect(await lookUp({ issues: "x" })).toContain("GitHub refused this search");
    expect(await lookUp({ issues: "x" })).toContain("at most 3 times");
  });
});
