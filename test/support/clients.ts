import { createSign } from "node:crypto";
import { Octokit } from "@octokit/rest";
import { Repo } from "../../src/github/repo.ts";
import { Connection } from "../../src/github/transport/connection.ts";

/** Octokit's parameters for the default repo of `startGitHub`, and for its first issue. */
export const repo = { owner: "acme", repo: "shop" };
export const first = { ...repo, issue_number: 1 };

const silent = { debug() {}, info() {}, warn() {}, error() {} };

/** Court's own client, with nothing cached, as after a restart. Its requests are logged and can be intercepted. */
export function connectRepo(github, login = "owner") {
  const token = github.local.tokenFor(login);
  return new Repo(new Connection({ baseUrl: github.url, token, limits: false }), github.repo);
}

/** Plain Octokits, with `you` as the repo's owner. Like `github.call`, they pass the proxy by. */
export function octokits({ local }) {
  const fetch = (url, init) => local.fetch(new Request(url, init));
  const client = (auth?) => new Octokit({ auth, baseUrl: local.url, log: silent, request: { fetch } });
  const as = (login) => client(local.tokenFor(login));
  const installation = async (installation_id = 1, repositories?) => {
    const { data } = await client(jwt(local.app)).apps.createInstallationAccessToken({ installation_id, repositories });
    return client(data.token);
  };
  return { client, as, installation, you: as("owner") };
}

export function jwt(app, claims = {}) {
  const now = Math.floor(Date.now() / 1000);
  const signed = [{ alg: "RS256" }, { iss: app.id, iat: now - 30, exp: now + 570, ...claims }]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  return `${signed}.${createSign("sha256").update(signed).sign(app.privateKey, "base64url")}`;
}

/** The HTTP status of a call, whether it succeeds or is refused. */
export function status(call) {
  return call.catch((error) => error).then((outcome) => outcome.status);
}
