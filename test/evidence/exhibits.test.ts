import { describe, expect, it, vi } from "vitest";
import { READ_LIMIT } from "../../src/evidence/evidence.ts";
import { connectRepo } from "../support/clients.ts";
import { commitFile, headOfMain, openPull } from "../support/commits.ts";
import { debateWith, evidenceOf } from "../support/evidence.ts";
import { refusal, requestLine, shop, startGitHub } from "../support/github.ts";

const QUEUE = `// Jobs are retried three times,
// then dropped.
export const RETRIES = 3;
export function push(job) {
  return redis.lpush("jobs", job);
}
`;
const FILES = {
  "src/queue.ts": QUEUE,
  "src/other.ts": "const secret = 1;\nconst more = 2;\n",
  "app/(shop)/[id]/page.tsx": "page",
  "package.json": "{}",
  "logo.png": Buffer.from([137, 80, 0, 1]),
  "data/huge.csv": "x".repeat(600_000),
  "data/giant.csv": "x".repeat(1_100_000),
};

async function setUp(seed = {}, files = FILES) {
  const github = await startGitHub({ repos: [shop({ files, ...seed })] });
  const repo = connectRepo(github);
  await github.call("owner", "POST", "/issues", { title: "Lost jobs", body: "We lost 40 jobs.\n\n<!-- hidden -->" });
  await github.call("owner", "POST", "/issues", { title: "The debate" });
  const issue = await repo.issues.get(2);
  const exhibits = evidenceOf(github, [], repo);
  let code;
  const pin = async (description, more = {}) => {
    const pinned = await exhibits.pin({ issue, ownerHasAccess: true, ...more }, description);
    code = pinned.code;
    return pinned.exhibits;
  };
  const check = (text, pinned, evidence = exhibits) =>
    evidence.check(debateWith(github, { code, exhibits: pinned }), "agt_ada", text);
  const results = async (text, pinned) => (await check(text, pinned)).map(({ result }) => result).join(" ");
  github.takeRequests();
  return { github, repo, exhibits, pin, check, results };
}

describe("pinning", () => {
  it("pins paths, permalinks and issues, and reads them as they were", async () => {
    const { pin, github } = await setUp();
    const commit = await headOfMain(github);
    const pinned = await pin(
      `See src/queue.ts:3-4, [this](${github.repoUrl}/blob/main/src/other.ts#L2), package.json, \`app/(shop)/[id]/page.tsx\`, #1 and #2.`,
    );
    expect(pinned[0]).toEqual({
      kind: "file",
      name: "src/queue.ts",
      lines: [3, 4],
      commit,
      url: `${github.repoUrl}/blob/${commit}/src/queue.ts#L3-L4`,
    });
    await commitFile(github, "src/queue.ts", "rewritten");
    expect((await evidenceOf(github).read(pinned)).map((exhibit) => exhibit.content)).toEqual([
      "export const RETRIES = 3;\nexport function push(job) {",
      "const more = 2;",
      "{}",
      "page",
      "Lost jobs\n\nWe lost 40 jobs.",
    ]);
  });

  it("finds nothing in ordinary prose", async () => {
    const { pin, github } = await setUp();
    const prose = `Use Node.js and/or React/Next.js, node.js, CI/CD, TCP/IP, HTTP/1.1, 24/7, e.g. v1.2.3 at 10:30... C#
      on localhost:3000, /api/users, https://example.com/a/b.html, example.com/docs/a.md, me@example.com, \`console.log\``;
    expect(await pin(prose)).toEqual([]);
    expect(github.takeRequests()).toHaveLength(3);
  });

  it.each([
    ["The loop in `queue.ts` drops jobs", "file src/jobs/queue.ts"],
    ["See jobs/queue.ts.", "file src/jobs/queue.ts"],
    ["问题出在src/jobs/queue.ts里。", "file src/jobs/queue.ts"],
    ["请比较src/a/index.ts和docs/设计.md，谢谢", "file src/a/index.ts, file docs/设计.md"],
    ["src/jobs/queue.ts에서 문제가 있습니다", "file src/jobs/queue.ts"],
    ["All of src/jobs, and docs/ too", "folder src/jobs, folder docs"],
    ["It is in `index.ts`", "file index.ts ambiguous"],
    ["Keys are in `.env.production` and k8s/secrets.yaml", "file k8s/secrets.yaml withheld"],
  ])("takes %j for %s", async (description, expected) => {
    const paths = [
      "src/jobs/queue.ts",
      "src/a/index.ts",
      "src/b/index.ts",
      "docs/设计.md",
      "k8s/secrets.yaml",
      ".env.production",
    ];
    const { pin } = await setUp({}, Object.fromEntries(paths.map((path) => [path, "x"])));
    const pinned = await pin(description);
    expect(pinned.map(({ kind, name, problem = "" }) => `${kind} ${name} ${problem}`.trim()).join(", ")).toBe(expected);
  });

  it("shows a folder's list, its files if it is exhibited, and not its secrets", async () => {
    const { pin, exhibits } = await setUp({}, { "ops/deploy.sh": "make", "ops/.env": "KEY=hunter2" });
    const [inPassing] = await exhibits.read(await pin("the other calls under ops/"));
    expect(inPassing.content).toBe("1 file. Withheld as secret or excluded: 1 file.\nops/deploy.sh");
    const [{ content }] = await exhibits.read(
      await exhibits.pinListed({ issue: { number: 2 }, ownerHasAccess: true }, "ops"),
    );
    expect(content).toContain("--- ops/deploy.sh\n1: make");
    expect(content).toContain("Withheld as secret or excluded: 1 file");
    expect(content).not.toMatch(/hunter2|\.env/);
  });

  it("names every changed file, shows source first, and only names a lock file", async () => {
    const { pin, exhibits, github, repo } = await setUp();
    const { number } = await openPull(github, "deps", "package-lock.json", '"lock-line": 1,\n'.repeat(600));
    for (const path of ["a.test.ts", "src/new.ts", "deploy/id_rsa"])
      await commitFile(github, path, `in ${path}`, "deps");
    const [{ content }] = await exhibits.read(await pin("", { issue: await repo.issues.get(number) }));
    expect(content).toMatch(/^4 files changed\. Withheld as secret or excluded: 1 file\.\n--- a\/src\/new\.ts/);
    expect(content.split("\n\n").at(-1).split("\n")).toEqual([
      "The changed files:",
      "src/new.ts",
      "a.test.ts",
      "package-lock.json (lock or generated file, not shown)",
    ]);
    expect(content).toMatch(/\+in src\/new.ts[\s\S]*\+in a.test.ts/);
    expect(content).not.toMatch(/lock-line|id_rsa/);
  });

  it("drops a guess that is not there", async () => {
    const { pin } = await setUp();
    expect(await pin("Send `application/json` as res.json, in #333.\n```\nimport '../a.js'\n```")).toEqual([]);
  });

  it("marks what cannot be read, and asks for nothing outside the repo", async () => {
    const { pin, github } = await setUp();
    const pinned = await pin(`src/queue.ts:5-99 src/queue.ts:4-2 logo.png data/huge.csv data/giant.csv src/deleted.ts
      ../../etc/passwd https://github.com/other/repo/blob/main/a.ts other/repo#1 issue #99`);
    expect(pinned.map(({ name, problem }) => `${name} ${problem}`)).toEqual([
      "src/queue.ts bad_lines",
      "src/queue.ts bad_lines",
      "logo.png binary",
      "data/huge.csv too_large",
      "data/giant.csv too_large",
      "src/deleted.ts not_found",
      "../../etc/passwd outside_repo",
      "other/repo/a.ts outside_repo",
      "other/repo#1 outside_repo",
      "#99 not_found",
    ]);
    expect(github.takeRequests().map(requestLine).join()).not.toMatch(/passwd|other/);
  });

  it("looks nothing up in a private repo for an owner without access", async () => {
    const { pin, exhibits, github } = await setUp({ private: true });
    const pinned = await pin("src/queue.ts src/deleted.ts #1", { ownerHasAccess: false });
    expect((await exhibits.read(pinned)).map(({ problem, content }) => problem ?? content)).toEqual(
      Array(3).fill("no_access"),
    );
    expect(github.takeRequests().map(requestLine)).toEqual(["GET /repos/acme/shop"]);
  });

  it("caps the number of exhibits and shares out their size", async () => {
    const files = Object.fromEntries(
      Array.from({ length: 12 }, (_, n) => [`f/${n}.ts`, "a line\n".repeat(n * 2_000 + 1)]),
    );
    const { pin, exhibits, github } = await setUp({}, files);
    const pinned = await pin(Object.keys(files).join(" "));
    github.takeRequests();
    const read = await exhibits.read(pinned);
    expect(read.map((exhibit) => exhibit.shortened)).toEqual([undefined, ...Array(9).fill(true)]);
    const size = read.reduce((sum, { content }) => sum + content.length, 0);
    expect(size).toBeLessThanOrEqual(READ_LIMIT.together);
    expect(size).toBeGreaterThan(READ_LIMIT.together - 100);
    expect(github.takeRequests()).toEqual([]);
  });

  it("puts a pull request's diff first, and checks citations against it in a private repo", async () => {
    const { pin, exhibits, github, repo, results } = await setUp({ private: true });
    const { number } = await openPull(github, "five", "src/queue.ts", QUEUE.replace("= 3", "= 5"));
    const pinned = await pin("Fixes #1", { issue: await repo.issues.get(number) });
    expect(pinned.map(({ kind, name }) => `${kind} ${name}`)).toEqual(["pull #3", "issue #1"]);
    expect((await exhibits.read(pinned))[0].content).toContain(
      "-export const RETRIES = 3;\n+export const RETRIES = 5;",
    );
    const text = "src/queue.ts:3 says `RETRIES = 5`, src/queue.ts:4 says `RETRIES = 5`, and src/queue.ts:90 is unseen.";
    expect(await results(text, pinned)).toBe("verified not_found unchecked");
  });
});

describe("checking", () => {
  it.each([
    ["As src/queue.ts:3-5 shows.", "verified"],
    ["In lines 1 to 2 of `queue.ts`, and `src/queue.ts` (line 6).", "verified verified"],
    ["See src/queue.ts:5-7.", "not_found"],
    ["So (src/queue.ts:1-2, 4, 6-9). At src/queue.ts:3, 40 jobs are lost.", "verified verified not_found verified"],
    ["See src/queue.ts:0.", "not_found"],
    ['`src/queue.ts` says "jobs are retried three times, then dropped".', "verified"],
    ["According to src/queue.ts, “Jobs are … dropped.”", "verified"],
    ['src/queue.ts says "jobs are never dropped".', "not_found"],
    ['src/queue.ts:4 says "RETRIES = 3".', "not_found"],
    ['"then dropped" (src/queue.ts:2) and "then kept" (src/queue.ts:2)', "verified not_found"],
    ['src/queue.ts:4-5:\n```ts\nexport function push(job) {\n return redis.lpush("jobs", job);\n```', "verified"],
    ["src/queue.ts reads:\n\n> Jobs are kept for ever", "not_found"],
    ['#1 says "We lost 40 jobs"', "verified"],
    ["Add this to src/queue.ts:\n```ts\nconst proposal = 1;\n```", ""],
    ['src/queue.ts is "clever", they say.', ""],
    ["../../etc/passwd:1", "not_found"],
  ])("%j is %j, with no request", async (text, expected) => {
    const { pin, results, github } = await setUp({}, { "src/queue.ts": QUEUE });
    const pinned = await pin("src/queue.ts #1");
    github.takeRequests();
    expect(await results(text, pinned)).toBe(expected);
    expect(github.takeRequests()).toEqual([]);
  });

  it.each([
    ["src/app/[id]/page.tsx", "(PATH:1)"],
    ["src/app/[[...all]].tsx", "[PATH:1]"],
    ["src/(auth)/page.tsx", "(PATH:1)"],
    ["src/c#/a.cs", "(PATH:1)"],
    ["docs/Design Notes.md", "`PATH:1`"],
    ["My Docs/Design Notes.md", "(PATH:1)", "read"],
    ["l'été, 2025/Notes.md", "See PATH:1.", "read"],
  ])("takes %s for no namesake", async (path, form, wasRead = undefined) => {
    const github = await startGitHub({
      repos: [shop({ files: { [path]: "right", "Notes.md": "wrong", "src/app/page.tsx": "wrong" } })],
    });
    const debate = debateWith(github, { exhibits: [] });
    const checks = await evidenceOf(github).check(debate, "house_a", form.replace("PATH", path), wasRead && [path]);
    expect(checks).toMatchObject([{ cited: `${path}:1`, result: "verified" }]);
  });

  const NUMBERED = Array.from({ length: 40 }, (_, n) => `the words on line ${n + 1}`).join("\n");
  const ODD = [
    "Shop.Core/Retry.cs",
    "R/fit.R",
    "src/c#.cs",
    "src/a.ts",
    "My Docs/Design Notes.md",
    "Notes.md",
    "bin/run",
  ];

  it.each([
    ["(Shop.Core/Retry.cs:2)", "Shop.Core/Retry.cs:2"],
    ["(fit.R:1)", "R/fit.R:1"],
    ["(src/c#.cs:2)", "src/c#.cs:2"],
    ["See My Docs/Design Notes.md:3.", "My Docs/Design Notes.md:3"],
    ["in bin/run:4, at 10:30 on localhost:3000", "bin/run:4"],
    ['"the words on line 30" (src/a.ts:10, 30)', "src/a.ts:10 src/a.ts:30 “the words on line 30”"],
    ["src/a.ts:10-11:\n```\n10: the words on line 10\n11: the words on line 11\n```", /^src\/a.ts:10-11 “10: the/],
    ["src\\a.ts:10", "src/a.ts:10"],
    ["@src/a.ts:10", "src/a.ts:10"],
    ["src/a.ts:10\u201112", "src/a.ts:10-12"],
    ["src/a.ts:10—12", "src/a.ts:10-12"],
    ["src/a.ts: 10-12", "src/a.ts:10-12"],
    ["src/a.ts (L10-L12)", "src/a.ts:10-12"],
  ])("finds %j, since a path is whatever the tree holds", async (text, expected) => {
    const { pin, check } = await setUp({}, Object.fromEntries(ODD.map((path) => [path, NUMBERED])));
    await pin("");
    const checks = await check(text, []);
    expect(checks.filter(({ result }) => result !== "verified")).toEqual([]);
    const found = checks.map(({ cited, quote }) => (quote ? `${cited} “${quote}”` : cited)).join(" ");
    expect(found).toEqual(expected instanceof RegExp ? expect.stringMatching(expected) : expected);
  });

  it("takes odd paths for exhibits, and an import in quoted code for none", async () => {
    const { pin } = await setUp({}, Object.fromEntries(ODD.map((path) => [path, NUMBERED])));
    const pinned = await pin("It calls require('../lib/x.js') in src\\a.ts, @src/c#.cs and Shop.Core/Retry.cs.");
    expect(pinned.map(({ name, problem }) => problem ?? name)).toEqual(["src/a.ts", "src/c#.cs", "Shop.Core/Retry.cs"]);
  });

  it("finds a quote in an issue's comments, and not in its hidden text", async () => {
    const { pin, results, github } = await setUp();
    await github.call("stranger", "POST", "/issues/1/comments", { body: "It was 41 in the end." });
    expect(await results('#1 says "41 in the end" and #1 says "hidden"', await pin("#1"))).toBe("verified not_found");
  });

  it("checks other files of a public repo, once", async () => {
    const { pin, check, results, github } = await setUp();
    await pin("");
    const text = `[src/other.ts:2](${github.repoUrl}/blob/${await headOfMain(github)}/src/other.ts#L2) src/other.ts:3 src/made-up.ts:1 other.ts:1`;
    expect(await results(text, [])).toBe("verified not_found not_found verified");
    github.takeRequests();
    expect((await check(text, []))[0]).toMatchObject({
      cited: "src/other.ts:2",
      url: `${github.repoUrl}/blob/${await headOfMain(github)}/src/other.ts#L2`,
      result: "verified",
    });
    expect(github.takeRequests()).toEqual([]);
  });

  it("tells nothing of a private repo beyond its exhibits", async () => {
    const { pin, results, github } = await setUp({ private: true });
    const pinned = await pin("src/queue.ts:1-2");
    github.takeRequests();
    const text = 'src/queue.ts:1 src/queue.ts:3 src/queue.ts:99 src/queue.ts says "RETRIES" src/other.ts:1 src/no.ts:1';
    expect(await results(text, pinned)).toBe(`verified${" unchecked".repeat(5)}`);
    expect(github.takeRequests().map(requestLine)).toEqual([]);
  });

  it("notices that a repo has become private", async () => {
    const { results, repo } = await setUp();
    expect(await results("src/other.ts:1", [])).toBe("verified");
    vi.spyOn(repo, "refreshInfo").mockResolvedValue({ ...(await repo.info()), private: true });
    const later = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 61_000);
    expect(await results("src/other.ts:1", [])).toBe("unchecked");
    later.mockRestore();
  });

  it("goes on when GitHub fails", async () => {
    const { pin, check, github } = await setUp();
    const pinned = await pin("src/queue.ts");
    const cold = evidenceOf(github);
    const recover = github.intercept(/^GET /, () => refusal(401, "Bad credentials"));
    expect(await check("src/queue.ts:1", pinned, cold)).toEqual([{ cited: "src/queue.ts:1", result: "unchecked" }]);
    expect(await cold.read(pinned)).toEqual(pinned);
    recover();
    expect((await cold.read(pinned))[0].content).toBe(QUEUE.trimEnd());
  });

  it("keeps a flood of citations small", async () => {
    const { check, github } = await setUp();
    const text = Array.from({ length: 50 }, (_, n) => `src/f${n}.ts:1 says "${"long ".repeat(60)}"`).join("\n");
    const checks = await check(text, []);
    expect(checks.map((check) => check.result)).toEqual([
      ...Array(5).fill("not_found"),
      ...Array(15).fill("unchecked"),
    ]);
    expect(checks[0].quote).toHaveLength(80);
    expect(github.takeRequests()).toHaveLength(3);
  });
});
