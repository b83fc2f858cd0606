import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { onTestFinished } from "vitest";
import { startLocalGitHub } from "../../src/local-github/server.ts";

export const PEOPLE = [
  { login: "owner", permission: "admin" },
  { login: "teammate", permission: "write" },
  { login: "pro", permission: "read" },
  { login: "con", permission: "read" },
  { login: "judge", permission: "read" },
  { login: "stranger", permission: "read" },
];

/** The default repo, with the given files and settings. */
export const shop = (seed = {}) => ({ owner: "acme", name: "shop", ...seed });

/** The embedded GitHub behind a proxy, which logs what Court asks for and lets a test answer in GitHub's place. */
export async function startGitHub({
  repos = [shop()],
  users = PEOPLE,
  pageUrl = undefined,
  dataFile = undefined,
} = {}) {
  const local = await startLocalGitHub({ repos, users, pageUrl, dataFile });
  const home = `${repos[0].owner}/${repos[0].name}`;
  let requests = [];
  let inFlight = 0;
  const rules = [];

  const proxy = createServer(
    getRequestListener(
      async (request) => {
        const { pathname, search } = new URL(request.url);
        const { method } = request;
        const body = method === "GET" ? undefined : await request.text();
        const headers = new Headers(request.headers);
        headers.delete("host");
        const forward = (path = pathname + search) =>
          local.fetch(new Request(local.url + path, { method, headers, body: body || undefined }));
        const entry = { method, path: pathname, search, body, status: 0 };
        requests.push(entry);
        const rule = rules.find(({ times, pattern }) => times > 0 && pattern.test(`${method} ${pathname}`));
        if (rule) rule.times -= 1;
        inFlight += 1;
        try {
          const response = await (rule ? rule.answer({ ...entry, forward }) : forward());
          entry.status = response.status;
          return response;
        } finally {
          inFlight -= 1;
        }
      },
      { overrideGlobalObjects: false },
    ),
  );
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(async () => {
    proxy.closeAllConnections();
    proxy.close();
    await local.close();
  });

  /** A request by a person, to a path under the repo. It passes the proxy by. */
  const call = async (login, method, path, body?, repo = home) => {
    const response = await local.fetch(
      new Request(`${local.url}/repos/${repo}${path}`, {
        method,
        headers: { authorization: `token ${local.tokenFor(login)}`, "content-type": "application/json" },
        body: body && JSON.stringify(body),
      }),
    );
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${text}`);
    return text ? JSON.parse(text) : undefined;
  };
  const reader = users[0].login;
  const comments = async (number, repo = home) => {
    const all = [];
    for (let page = 1; all.length === (page - 1) * 100; page += 1) {
      all.push(...(await call(reader, "GET", `/issues/${number}/comments?per_page=100&page=${page}`, undefined, repo)));
    }
    return all;
  };
  const issue = (number, repo = home) => call(reader, "GET", `/issues/${number}`, undefined, repo);

  return {
    local,
    url: `http://127.0.0.1:${proxy.address().port}`,
    repo: home,
    repoUrl: `${pageUrl ?? local.url}/${home}`,
    call,
    comments,
    issue,
    labels: async (number) => (await issue(number)).labels.map((label) => label.name).sort(),
    get isQuiet() {
      return inFlight === 0;
    },
    /** Court's requests since the last call. */
    takeRequests() {
      const taken = requests;
      requests = [];
      return taken;
    },
    /** `pattern` is tested against "METHOD /path". `answer` gets the request and `forward`. Returns how to stop. */
    intercept(pattern, answer, times = Number.POSITIVE_INFINITY) {
      const rule = { pattern, answer, times };
      rules.unshift(rule);
      return () => {
        rule.times = 0;
      };
    },
  };
}

export const isWrite = ({ method, path }) => method !== "GET" && path.startsWith("/repos/");
/** A logged request as "GET /repos/acme/shop/contents/a/b.md?ref=main". */
export const requestLine = ({ method, path, search }) => `${method} ${decodeURIComponent(path + search)}`;
export const refusal = (status, message, headers = {}) => Response.json({ message }, { status, headers });
