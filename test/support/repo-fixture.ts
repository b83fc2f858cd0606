import { onTestFinished } from "vitest";
import { Repo } from "../../src/github/repo.ts";
import { Connection } from "../../src/github/transport/connection.ts";
import { GitHubError } from "../../src/github/transport/error.ts";
import { startLocalGitHub } from "../../src/local-github/server.ts";

/** `acme/shop` on the embedded GitHub for one test, with a log of Court's requests and a way to fail them. */
export async function repoFixture(files = {}, seed = {}) {
  const github = await startLocalGitHub({ repos: [{ owner: "acme", name: "shop", files, ...seed }] });
  onTestFinished(() => github.close());
  const requests = [];
  const faults = { before: (_request) => undefined, after: (_request) => undefined };

  /** A fresh `Repo`, as after a restart. */
  const connect = (login = "maintainer") => {
    const connection = new Connection({ baseUrl: github.url, token: github.tokenFor(login), limits: false });
    connection.octokit.hook.wrap("request", async (send, options) => {
      const { method, url } = connection.octokit.request.endpoint.parse(options);
      const request = `${method} ${decodeURIComponent(url.replace(`${github.url}/repos/acme/shop`, ""))}`;
      const fail = (fault) => {
        if (fault) throw new GitHubError(fault, "injected");
      };
      requests.push(request);
      fail(faults.before(request));
      const response = await send(options);
      fail(faults.after(request));
      return response;
    });
    return new Repo(connection, "acme/shop");
  };

  const call = async (method, path, body?) => {
    const response = await fetch(`${github.url}/repos/acme/shop${path}`, {
      method,
      headers: { authorization: `token ${github.tokenFor("maintainer")}`, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.json();
  };
  const head = async () => (await call("GET", "/git/ref/heads/main")).object.sha;
  const put = async (path, text, branch = "main") => {
    const old = await call("GET", `/contents/${path}?ref=${branch}`).catch(() => undefined);
    await call("PUT", `/contents/${path}`, { message: "Edit", content: btoa(text), branch, sha: old?.sha });
  };
  const openPull = async (branch, path, text) => {
    await call("POST", "/git/refs", { ref: `refs/heads/${branch}`, sha: await head() });
    await put(path, text, branch);
    return call("POST", "/pulls", { title: "A change", head: branch, base: "main" });
  };
  const { html_url: url } = await call("GET", "");
  return { repo: connect(), url, connect, requests, faults, call, head, put, openPull };
}
