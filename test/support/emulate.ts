import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { createEmulator } from "emulate";
import { Hono } from "hono";

const APP = { id: 4100, slug: "court", installationId: 4200, webhookSecret: "emulated-webhook-secret" };
const OWNER = "alice";
const NAME = "debates";
const PEOPLE = [OWNER, "bob", "carol"];

const tokenFor = (login) => `token-of-${login}`;

const newestFirst = (a, b) => Date.parse(b.updated_at) - Date.parse(a.updated_at) || b.id - a.id;

function pageOf(c, items) {
  const [page, size] = [Number(c.req.query("page") ?? 1), Number(c.req.query("per_page") ?? 30)];
  const last = new URL(c.req.url);
  last.searchParams.set("page", String(Math.ceil(items.length / size)));
  if (page * size < items.length) c.header("link", `<${last}>; rel="last"`);
  return c.json(items.slice((page - 1) * size, page * size));
}

/**
 * Stands in front of `emulate`, and answers as GitHub does where Court depends on a difference. `read` gets the JSON
 * at a path under the repo, as its owner.
 */
function shim(origin, read) {
  const forward = async (c) => {
    const { pathname, search } = new URL(c.req.url);
    const { method, headers } = c.req.raw;
    return fetch(origin + pathname + search, { method, headers, body: (await c.req.text()) || undefined });
  };
  const all = async (path, page = 1) => {
    const items = await read(`${path}?state=all&per_page=100&page=${page}`);
    return items.length < 100 ? items : [...items, ...(await all(path, page + 1))];
  };
  const commentsOn = ({ number }) => all(`/issues/${number}/comments`);
  // GitHub serves a pull request as an issue too, and lists it among them.
  const asIssue = async (pull) => ({ ...pull, pull_request: {}, comments: (await commentsOn(pull)).length });
  const pulls = async () => Promise.all((await all("/pulls")).map(asIssue));
  const threads = async () => [...(await pulls()), ...(await all("/issues"))];
  const at = `/repos/${OWNER}/${NAME}`;

  return new Hono()
    .get("/installation/repositories", async (c) => c.json({ total_count: 1, repositories: [await read("")] }))
    .get(`${at}/issues`, async (c) =>
      c.req.query("sort") === "updated" ? pageOf(c, (await threads()).sort(newestFirst)) : forward(c),
    )
    .get(`${at}/issues/comments`, async (c) => {
      const comments = await Promise.all((await threads()).map(commentsOn));
      return pageOf(c, comments.flat().sort(newestFirst));
    })
    .get(`${at}/issues/:number{[0-9]+}`, async (c) => {
      const response = await forward(c);
      const pull = !response.ok && (await pulls()).find(({ number }) => number === Number(c.req.param("number")));
      return pull ? c.json(pull) : response;
    })
    .get(`${at}/issues/:number{[0-9]+}/comments`, async (c) => {
      const since = Date.parse(c.req.query("since"));
      if (!since) return forward(c);
      const comments = await commentsOn(c.req.param());
      return pageOf(
        c,
        comments.filter(({ updated_at }) => Date.parse(updated_at) >= since),
      );
    })
    .get(`${at}/collaborators/:login/permission`, async (c) => {
      const response = await forward(c);
      if (!response.ok) return response;
      const { permission, ...rest } = await response.json();
      return c.json({ ...rest, permission: { push: "write", pull: "read" }[permission] ?? permission });
    })
    .all("*", forward);
}

/** A GitHub that someone else wrote, on loopback: `alice/debates` with the App installed, and two strangers. */
export async function startEmulate({ webhookUrl }: { webhookUrl?: string } = {}) {
  const app = {
    app_id: APP.id,
    slug: APP.slug,
    name: "Court",
    permissions: { metadata: "read", issues: "write", contents: "write", pull_requests: "write" },
    events: ["issues", "issue_comment", "pull_request", "push"],
    webhook_url: webhookUrl,
    webhook_secret: APP.webhookSecret,
    installations: [{ installation_id: APP.installationId, account: OWNER, repository_selection: "all" }],
  };
  const seed = {
    tokens: Object.fromEntries(PEOPLE.map((login) => [tokenFor(login), { login }])),
    github: {
      // An unknown token acts as the first user, who therefore has no access.
      users: ["unknown-token", ...PEOPLE].map((login) => ({ login })),
      repos: [{ owner: OWNER, name: NAME, auto_init: true }],
      apps: [app],
    },
  };
  const emulator = await createEmulator({ service: "github", hostname: "127.0.0.1", port: 0, seed });
  const privateKey = emulator.generatedSecrets.find(({ kind }) => kind === "github.app_private_key").value;
  const repo = `${OWNER}/${NAME}`;

  /** A request by `login` to a path under the repo. Returns the JSON, and throws on a refusal. */
  const call = async (login, method, path, body?) => {
    const response = await fetch(`${emulator.url}/repos/${repo}${path}`, {
      method,
      headers: { authorization: `token ${tokenFor(login)}`, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${text}`);
    return text ? JSON.parse(text) : undefined;
  };
  const { fetch: answer } = shim(emulator.url, (path) => call(OWNER, "GET", path));
  const front = createServer(getRequestListener(answer, { overrideGlobalObjects: false }));
  await once(front.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    front.close();
    front.closeAllConnections();
    return emulator.close();
  };
  return { url: `http://127.0.0.1:${front.address().port}`, repo, app: { ...APP, privateKey }, tokenFor, call, close };
}
