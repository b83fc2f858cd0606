import nock from "nock";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { z } from "zod";
import { Contents } from "../../src/github/contents.ts";
import { GitObjects } from "../../src/github/git-objects.ts";
import { identifyToken } from "../../src/github/identity.ts";
import { postComment } from "../../src/github/post-comment.ts";
import { Pulls } from "../../src/github/pulls.ts";
import { Repo } from "../../src/github/repo.ts";
import { Connection } from "../../src/github/transport/connection.ts";

const ROOT = "https://github.example.test";
const ISSUE = "/api/v3/repos/acme/shop/issues/12";
const TIME = "2026-03-02T09:00:00Z";

const api = () => nock(ROOT, { reqheaders: { authorization: "token secret", "user-agent": /^issue-court/ } });
const connect = () => new Connection({ baseUrl: `${ROOT}/api/v3`, token: "secret", limits: false });
const repo = () => new Repo(connect(), "acme/shop");
const comment = (id, more = {}) => ({
  id,
  body: "Hi",
  user: { id: 1, login: "a" },
  created_at: TIME,
  updated_at: TIME,
  issue_url: ISSUE,
  ...more,
});
const issue = (more) => ({
  number: 12,
  title: "T",
  body: null,
  user: null,
  state: "open",
  html_url: "u",
  created_at: TIME,
  updated_at: TIME,
  ...more,
});

beforeAll(() => nock.disableNetConnect());
afterEach(() => {
  const unmet = nock.pendingMocks();
  nock.cleanAll();
  expect(unmet).toEqual([]);
});
afterAll(() => {
  nock.enableNetConnect();
  nock.restore();
});

describe("writes", () => {
  test("a comment is one POST, and a 502 is never repeated", async () => {
    api().post(`${ISSUE}/comments`, { body: "Hi" }).reply(502);
    const second = api().post(`${ISSUE}/comments`).optionally().reply(201, comment(1));
    let repeated = false;
    second.on("request", () => {
      repeated = true;
    });
    await expect(postComment(repo(), "record", 12, "Hi")).rejects.toMatchObject({ fault: "unavailable" });
    expect(repeated).toBe(false);
  });

  test("an issue is created with its labels in the same call", async () => {
    const sent = { title: "T", body: "B", labels: ["court", "court:open"] };
    api().post("/api/v3/repos/acme/shop/issues", sent).reply(201, issue());
    expect(await repo().issues.create("opening", sent)).toMatchObject({ number: 12, body: "", author: undefined });
  });

  test("labels are added and removed by name, and one that is already gone is no fault", async () => {
    api()
      .post(`${ISSUE}/labels`, { labels: ["court:running"] })
      .reply(200, []);
    api().delete(`${ISSUE}/labels/court%3Aopen`).reply(404, { message: "Label does not exist" });
    await repo().labels.add("interim_board", 12, ["court:running"]);
    await expect(repo().labels.remove("interim_board", 12, "court:open")).resolves.toBeUndefined();
  });

  test("a locked issue is unlocked for the comment, and locked again for the same reason", async () => {
    api().post(`${ISSUE}/comments`).reply(403, { message: "Unable to create comment because issue is locked." });
    api()
      .get(ISSUE)
      .reply(200, issue({ locked: true, active_lock_reason: "spam" }));
    api().delete(`${ISSUE}/lock`).reply(204);
    api().post(`${ISSUE}/comments`).reply(201, comment(7));
    api().put(`${ISSUE}/lock`, { lock_reason: "spam" }).reply(204);
    expect((await postComment(repo(), "record", 12, "Hi")).id).toBe(7);
  });
});

describe("reads", () => {
  /** Serves comments 1 to `counts[n]` to the nth request, and returns the ranges that were asked for. */
  function thread(...counts) {
    const asked = [];
    api()
      .get(`${ISSUE}/comments`)
      .query(true)
      .times(counts.length)
      .reply((uri) => {
        const query = new URL(uri, ROOT).searchParams;
        const [page, size] = [Number(query.get("page")), Number(query.get("per_page"))];
        const all = Array.from({ length: counts[asked.length] }, (_, n) => comment(n + 1));
        const last = Math.ceil(all.length / size);
        asked.push(`${(page - 1) * size + 1}-${page * size}`);
        const headers = page < last ? { link: `<${ROOT}${ISSUE}/comments?page=${last}>; rel="last"` } : {};
        return [200, all.slice((page - 1) * size, page * size), headers];
      });
    return asked;
  }

  test("go from the last page to the first, and overlap them", async () => {
    const asked = thread(250, 250, 250, 250, 250);
    const ids = (await repo().comments.all(12)).map(({ id }) => id);
    expect(ids).toEqual(Array.from({ length: 250 }, (_, n) => n + 1));
    expect(asked).toEqual(["1-100", "201-300", "135-201", "69-136", "1-100"]);
  });

  test("fail when an earlier page lags behind a later one", async () => {
    thread(103, 98);
    await expect(repo().comments.all(12, 103)).rejects.toThrow("GitHub's comment list is behind");
  });

  test("overlap `since` by a second", async () => {
    const query = { since: "2026-03-02T08:59:59.000Z", page: 1, per_page: 100 };
    api()
      .get(`${ISSUE}/comments`)
      .query(query)
      .reply(200, [comment(1)]);
    expect(await repo().comments.since(12, Date.parse(TIME), 1)).toHaveLength(1);
  });

  test("poll with the last ETag", async () => {
    const { issues } = repo();
    const list = "/api/v3/repos/acme/shop/issues";
    api().get(list).query(true).reply(200, [issue()], { etag: '"v1"' });
    api().matchHeader("if-none-match", '"v1"').get(list).query(true).reply(304);
    expect([(await issues.changes.since(0)).items.length, await issues.changes.since(0)]).toEqual([1, undefined]);
  });

  test("ask for the repository's comments again after a 404", async () => {
    const { comments } = repo();
    const list = "/api/v3/repos/acme/shop/issues/comments";
    api().get(list).query(true).reply(404, { message: "Not Found" });
    api()
      .get(list)
      .query(true)
      .reply(200, [comment(1)]);
    await expect(comments.changedSince(0)).rejects.toMatchObject({ status: 404 });
    expect((await comments.changedSince(0)).items).toHaveLength(1);
  });

  test.each([
    [200, "admin", true],
    [200, "write", true],
    [200, "read", false],
    [404, undefined, false],
  ])("take write access from the permission endpoint: %i %s", async (status, permission, writes) => {
    api().get("/api/v3/repos/acme/shop/collaborators/ada/permission").reply(status, { permission });
    expect(await repo().hasWriteAccess({ id: 1, login: "ada" })).toBe(writes);
  });

  test("take a pull request's diff between the commits that it was pinned to", async () => {
    const files = [{ filename: "src/queue.ts", patch: "@@ -1 +1 @@" }];
    api().get("/api/v3/repos/acme/shop/compare/base1...head2").query({ per_page: 1 }).reply(200, { files });
    const { github, at } = repo();
    expect(await new Pulls(github, at).changes(12, "base1", "head2")).toEqual(files);
  });

  test("complete a folder of 1,000 entries or more from its git tree", async () => {
    const entries = (count, type) => Array.from({ length: count }, (_, n) => ({ type, path: `${n}.md`, sha: "s" }));
    api().get("/api/v3/repos/acme/shop/contents/adr").query({ ref: "main" }).reply(200, entries(1_000, "file"));
    api()
      .get("/api/v3/repos/acme/shop/git/trees/main%3Aadr")
      .reply(200, { tree: entries(1_001, "blob") });
    const { github, at } = repo();
    expect((await new Contents(github, at).list("adr", "main"))[1_000]).toEqual({
      type: "file",
      path: "adr/1000.md",
      sha: "s",
    });
  });

  test("learn an installation token's account from GraphQL", async () => {
    api()
      .post("/api/graphql")
      .reply(200, { data: { viewer: { login: "helper[bot]", databaseId: 9 } } });
    expect(await identifyToken(connect(), "ghs_token")).toEqual({ id: 9, login: "helper[bot]" });
  });
});

test.each([
  [403, { "retry-after": "30" }, "Slow down", 30],
  [429, {}, "Too many", 60],
  [403, {}, "You have exceeded a secondary rate limit", 60],
  [
    403,
    { "x-ratelimit-remaining": "0", "x-ratelimit-reset": () => `${Math.round(Date.now() / 1000) + 900}` },
    "Spent",
    900,
  ],
])("a %i with %o stops every request for as long as GitHub says", async (status, headers, message, seconds) => {
  api().get(ISSUE).reply(status, { message }, headers);
  const { issues } = repo();
  for (const _ of [1, 2]) {
    const error = await issues.get(12).catch((thrown) => thrown);
    expect(error).toMatchObject({ fault: "rate_limited", retryAfterSec: expect.closeTo(seconds, -1) });
    expect(JSON.stringify(error)).not.toContain("secret");
  }
});

describe("a 429 that holds up only its own kind", () => {
  const TARBALL = "/api/v3/repos/acme/shop/tarball/abc";
  const archive = (github) => new GitObjects(github, { owner: "acme", repo: "shop" }).archive("abc");
  const search = (github) => github.read(z.unknown(), (rest) => rest.search.issuesAndPullRequests({ q: "retry" }));
  const fromArchiveHost = () => {
    api().get(TARBALL).reply(302, "", { location: "https://codeload.example.test/abc" });
    nock("https://codeload.example.test").get("/abc").reply(429, "Too many requests");
  };
  const fromSearch = () => api().get("/api/v3/search/issues").query(true).reply(429, {}, { "retry-after": "60" });

  test.each([
    ["the archive's host", fromArchiveHost, archive],
    ["search", fromSearch, search],
  ])("comes from %s", async (_, refuse, ask) => {
    const github = connect();
    refuse();
    for (const _ of [1, 2]) await expect(ask(github)).rejects.toMatchObject({ fault: "rate_limited" });
    expect(github.waitSec("record")).toBe(0);
    api().post(`${ISSUE}/comments`).reply(201, comment(1));
    const post = (rest) => rest.issues.createComment({ owner: "acme", repo: "shop", issue_number: 12, body: "Hi" });
    expect(await github.write("record", z.unknown(), post)).toMatchObject({ id: 1 });
  });

  test("is not one from the main limit, on the way to an archive", async () => {
    const github = connect();
    api().get(TARBALL).reply(429, {}, { "retry-after": "60", "x-ratelimit-resource": "core" });
    await expect(archive(github)).rejects.toMatchObject({ fault: "rate_limited" });
    expect(github.waitSec("record")).toBeGreaterThan(50);
  });
});
