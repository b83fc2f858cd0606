import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { first, jwt, octokits, repo, status } from "../support/clients.ts";
import { shop, startGitHub } from "../support/github.ts";

const setClock = (time: string) => vi.useFakeTimers({ toFake: ["Date"] }).setSystemTime(`2030-01-01T${time}Z`);
afterEach(() => void vi.useRealTimers());

describe("authentication", () => {
  it("takes only a current JWT of the App, and only on the App's routes", async () => {
    const github = await startGitHub();
    const { client, you } = octokits(github);
    const app = (claims?: object) => status(client(jwt(github.local.app, claims)).apps.getAuthenticated());
    expect((await client(jwt(github.local.app)).apps.getRepoInstallation(repo)).data).toMatchObject({
      id: 1,
      app_slug: "court",
    });
    expect(await Promise.all([app(), app({ exp: 1 }), app({ exp: 2 ** 32 }), app({ iss: 9 })])).toEqual([
      200, 401, 401, 401,
    ]);
    expect(await status(client(`${jwt(github.local.app).slice(0, -8)}AAAAAAAA`).apps.getAuthenticated())).toBe(401);
    expect(await status(client(jwt(github.local.app)).repos.get(repo))).toBe(401);
    expect(await status(you.apps.getAuthenticated())).toBe(401);
  });

  it("knows people and bots, and nobody else", async () => {
    const { client, as, you } = octokits(await startGitHub());
    expect((await you.users.getAuthenticated()).data.login).toBe("owner");
    expect((await you.users.getByUsername({ username: "github-actions[bot]" })).data.id).toBe(41898282);
    expect(await status(as("github-actions[bot]").users.getAuthenticated())).toBe(403);
    expect(await status(client("ghp_unknown").repos.get(repo))).toBe(401);
    expect(await status(client().issues.create({ ...repo, title: "t" }))).toBe(401);
    const { data } = await you.repos.getCollaboratorPermissionLevel({ ...repo, username: "Teammate" });
    expect(data.permission).toBe("write");
    expect(() => as("nobody")).toThrow('no user "nobody"');
  });

  it("confines an installation token to its repositories and its hour", async () => {
    setClock("00:00:00");
    const { client, installation } = octokits(
      await startGitHub({
        repos: [
          { owner: "a", name: "one" },
          { owner: "a", name: "two" },
          { owner: "b", name: "secret", private: true, installationId: 2 },
        ],
      }),
    );
    const bot = await installation(1, ["one"]);
    const create = (owner: string, repo: string) => status(bot.issues.create({ owner, repo, title: "t" }));
    expect([await create("a", "one"), await create("a", "two"), await create("b", "secret")]).toEqual([201, 403, 404]);
    expect((await (await installation()).apps.listReposAccessibleToInstallation()).data.total_count).toBe(2);
    expect(await status(client().repos.get({ owner: "b", repo: "secret" }))).toBe(404);
    setClock("01:00:00");
    expect(await create("a", "one")).toBe(401);
  });

  it("refuses a foreign Host or Origin", async () => {
    const github = await startGitHub();
    const get = (url: string, headers = {}) =>
      status(github.local.fetch(new Request(`${url}/rate_limit`, { headers })));
    expect(await get(github.local.url)).toBe(200);
    expect(await get(github.local.url, { host: "other.example" })).toBe(403);
    expect(await get(github.local.url, { origin: "https://other.example" })).toBe(403);
  });
});

describe("issues and comments", () => {
  it("filters, sorts and pages issues", async () => {
    setClock("00:00:00.900");
    const { as, you } = octokits(await startGitHub());
    for (const title of ["a", "b"]) await you.issues.create({ ...repo, title, labels: ["court"] });
    await as("stranger").issues.create({ ...repo, title: "c", labels: ["court"] });
    await you.issues.update({ ...repo, issue_number: 2, state: "closed" });
    setClock("00:00:05");
    await you.issues.createComment({ ...first, body: "hello" });
    const titles = async (query: object) =>
      (await you.paginate(you.issues.listForRepo, { ...repo, per_page: 1, ...query }))
        .map(({ title }) => title)
        .join("");

    expect(await titles({})).toBe("ca");
    expect(await titles({ state: "all", labels: "COURT", direction: "asc" })).toBe("ab");
    expect(await titles({ state: "all", sort: "updated" })).toBe("acb");
    expect(await titles({ since: "2030-01-01T00:00:05Z" })).toBe("a");
    expect(await titles({ creator: "stranger" })).toBe("c");
    expect(await titles({ labels: "court,unknown" })).toBe("");
    expect((await you.issues.get(first)).data).toMatchObject({ comments: 1, created_at: "2030-01-01T00:00:00Z" });
  });

  it("lists comments by their last update, and forgets deleted ones", async () => {
    setClock("00:00:00");
    const { you } = octokits(await startGitHub({ pageUrl: "http://localhost:3000" }));
    await you.issues.create({ ...repo, title: "t" });
    const post = async (body: string) => (await you.issues.createComment({ ...first, body })).data;
    const [a, b] = [await post("a"), await post("b"), await post("c")];
    setClock("00:00:09");
    await you.issues.updateComment({ ...repo, comment_id: a.id, body: "A" });
    await you.issues.deleteComment({ ...repo, comment_id: b.id });

    expect(a.html_url).toBe(`http://localhost:3000/acme/shop/issues/1#issuecomment-${a.id}`);
    const recent = await you.issues.listComments({ ...first, since: "2030-01-01T00:00:09.500Z" });
    expect(recent.data.map(({ body }) => body)).toEqual(["A"]);
    const all = await you.issues.listCommentsForRepo({ ...repo, sort: "updated", direction: "asc" });
    expect(all.data.map(({ body }) => body)).toEqual(["c", "A"]);
    expect(await status(you.issues.getComment({ ...repo, comment_id: b.id }))).toBe(404);
  });

  it("keeps readers off what is not theirs, and bots off locked issues", async () => {
    const { as, you, installation } = octokits(await startGitHub());
    const [stranger, bot] = [as("stranger"), await installation()];
    await you.issues.create({ ...repo, title: "t" });
    const { data: comment } = await bot.issues.createComment({ ...first, body: "mine" });
    expect(comment.user).toMatchObject({ login: "court[bot]", type: "Bot" });
    expect(await status(stranger.issues.updateComment({ ...repo, comment_id: comment.id, body: "x" }))).toBe(403);
    expect(await status(stranger.issues.update({ ...first, state: "closed" }))).toBe(403);
    expect(await status(stranger.issues.addLabels({ ...first, labels: ["x"] }))).toBe(403);

    await you.issues.lock(first);
    const clients = [stranger, bot, as("github-actions[bot]"), as("teammate")];
    const tries = clients.map((client) => status(client.issues.createComment({ ...first, body: "x" })));
    expect(await Promise.all(tries)).toEqual([403, 403, 403, 201]);
    await bot.issues.unlock(first);
    expect(await status(bot.issues.createComment({ ...first, body: "x" }))).toBe(201);
  });

  it("records who changed labels and state", async () => {
    const { as, you } = octokits(await startGitHub());
    await you.issues.createLabel({ ...repo, name: "court:open", color: "00ff00" });
    expect(await status(you.issues.createLabel({ ...repo, name: "Court:Open" }))).toBe(422);
    await you.issues.create({ ...repo, title: "t" });
    await as("teammate").issues.addLabels({ ...first, labels: ["court:open"] });
    await you.issues.removeLabel({ ...first, name: "court:open" });
    expect(await status(you.issues.removeLabel({ ...first, name: "court:open" }))).toBe(404);
    for (const state of ["closed", "closed", "open"] as const) await you.issues.update({ ...first, state });
    const { data } = await you.issues.listEvents(first);
    expect(data.map(({ actor, event }) => `${actor.login} ${event}`)).toEqual([
      "teammate labeled",
      "owner unlabeled",
      "owner closed",
      "owner reopened",
    ]);
  });

  it("caps sizes and the number of comments", async () => {
    const { you } = octokits(await startGitHub());
    expect(await status(you.issues.create({ ...repo, title: "x".repeat(257) }))).toBe(422);
    await you.issues.create({ ...repo, title: "t" });
    const post = (body: string) => status(you.issues.createComment({ ...first, body }));
    expect([await post(" \n"), await post("x".repeat(65_537)), await post("😀".repeat(65_536))]).toEqual([
      422, 422, 201,
    ]);
    for (let count = 1; count < 2500; count++) await post("x");
    expect(await post("one too many")).toBe(403);
    expect((await you.issues.get(first)).data.comments).toBe(2500);
  });

  it("answers 304 for free, and counts each identity apart", async () => {
    const { as, you } = octokits(await startGitHub());
    await you.issues.create({ ...repo, title: "t" });
    const headers = { "if-none-match": (await you.issues.listComments(first)).headers.etag };
    expect(await status(you.issues.listComments({ ...first, headers }))).toBe(304);
    expect((await you.rateLimit.get()).data.rate).toMatchObject({ used: 2, remaining: 4998 });
    const reply = await as("stranger").issues.createComment({ ...first, body: "x" });
    expect(reply.headers["x-ratelimit-used"]).toBe("1");
    expect(await status(you.issues.listComments({ ...first, headers }))).toBe(200);
  });
});

it("signs a webhook for every change, the App's own too", async () => {
  const deliveries: { name: string; signed: boolean; payload: object }[] = [];
  const receiver = createServer(async (request, response) => {
    const body = await text(request);
    const payload = JSON.parse(body);
    const signature = `sha256=${createHmac("sha256", "s").update(body).digest("hex")}`;
    const name = `${request.headers["x-github-event"]}.${payload.action}`;
    deliveries.push({ name, payload, signed: request.headers["x-hub-signature-256"] === signature });
    response.end();
  });
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void receiver.close());
  const github = await startGitHub();
  const { installation } = octokits(github);
  github.local.setWebhook({ url: `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`, secret: "s" });
  const bot = await installation();
  await bot.issues.create({ ...repo, title: "t", labels: ["court"] });
  const { data } = await bot.issues.createComment({ ...first, body: "é" });
  await bot.issues.updateComment({ ...repo, comment_id: data.id, body: "new" });

  await expect
    .poll(
      () =>
        deliveries
          .filter(({ signed }) => signed)
          .map(({ name }) => name)
          .sort(),
      { timeout: 10_000 },
    )
    .toEqual(["issue_comment.created", "issue_comment.edited", "issues.labeled", "issues.opened", "label.created"]);
  expect(deliveries.find(({ name }) => name === "issue_comment.edited")?.payload).toMatchObject({
    changes: { body: { from: "é" } },
    issue: { number: 1 },
    installation: { id: 1 },
    repository: { full_name: "acme/shop" },
    sender: { login: "court[bot]" },
  });
});

describe("files and pull requests", () => {
  async function propose() {
    const github = await startGitHub({ repos: [shop({ files: { "docs/a b.md": "one\ntwo\n" } })] });
    const { as, you } = octokits(github);
    const { data: main } = await you.git.getRef({ ...repo, ref: "heads/main" });
    await you.git.createRef({ ...repo, ref: "refs/heads/court/1", sha: main.object.sha });
    const put = (path: string, content: string, rest: object) =>
      you.repos.createOrUpdateFileContents({ ...repo, path, message: "m", content: btoa(content), ...rest });
    await put("docs/new.md", "new\n", { branch: "court/1" });
    const open = () => you.pulls.create({ ...repo, title: "t", head: "court/1", base: "main" });
    await open();
    return { as, you, put, open, base: main.object.sha, pull: { ...repo, pull_number: 1 } };
  }

  it("carries a file from a branch to main", async () => {
    const { as, you, open, base, pull } = await propose();
    expect(await status(open())).toBe(422);
    expect(await status(you.git.createRef({ ...repo, ref: "refs/heads/court/1", sha: base }))).toBe(422);
    expect((await you.pulls.list({ ...repo, head: "acme:court/1" })).data).toHaveLength(1);
    expect((await you.pulls.list({ ...repo, head: "acme:other" })).data).toEqual([]);
    expect((await you.issues.listForRepo(repo)).data[0]?.pull_request?.merged_at).toBeNull();
    expect(await status(as("stranger").pulls.merge(pull))).toBe(403);

    const { data: merge } = await you.pulls.merge(pull);
    expect((await you.repos.getCommit({ ...repo, ref: "HEAD" })).data.sha).toBe(merge.sha);
    expect((await you.repos.getContent({ ...repo, path: "docs" })).data).toMatchObject([
      { name: "a b.md" },
      { name: "new.md" },
    ]);
    expect(await status(you.repos.getContent({ ...repo, path: "docs/new.md", ref: base }))).toBe(404);
    expect((await you.pulls.get({ ...pull, mediaType: { format: "diff" } })).data).toBe(
      "diff --git a/docs/new.md b/docs/new.md\nnew file mode 100644\n--- /dev/null\n+++ b/docs/new.md\n@@ -0,0 +1,1 @@\n+new\n",
    );
    expect(await status(you.pulls.merge(pull))).toBe(405);
  });

  it("needs a file's current sha, and will not merge a conflict", async () => {
    const { you, put, pull } = await propose();
    const path = "docs/a b.md";
    const { sha } = (await you.repos.getContent({ ...repo, path })).data as { sha: string };
    expect([await status(put(path, "x", {})), await status(put(path, "x", { sha: "0" }))]).toEqual([422, 409]);
    await put(path, "one\n2\n", { sha, branch: "court/1" });
    await put(path, "other\n", { sha });
    expect((await you.repos.getContent({ ...repo, path, mediaType: { format: "raw" } })).data).toBe("other\n");
    expect((await you.pulls.listFiles(pull)).data[0]?.patch).toBe("@@ -1,2 +1,2 @@\n one\n-two\n+2");
    expect(await status(you.pulls.merge(pull))).toBe(405);
  });
});
