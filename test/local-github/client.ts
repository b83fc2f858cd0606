import { createSign } from "node:crypto";
import { Octokit } from "@octokit/rest";
import { onTestFinished } from "vitest";
import type { LocalGitHubOptions } from "../../src/local-github/options.ts";
import { type LocalGitHub, startLocalGitHub } from "../../src/local-github/server.ts";

export const repo = { owner: "local", repo: "debates" };
export const first = { ...repo, issue_number: 1 };

const silent = { debug() {}, info() {}, warn() {}, error() {} };

/** A GitHub that closes with the test, and clients for it. */
export async function start(options?: LocalGitHubOptions) {
  const github = await startLocalGitHub(options);
  onTestFinished(() => github.close());
  const fetch = (url: string, init: RequestInit) => github.fetch(new Request(url, init));
  const client = (auth?: string) => new Octokit({ auth, baseUrl: github.url, log: silent, request: { fetch } });
  const as = (login: string) => client(github.tokenFor(login));
  const installation = async (installation_id = 1, repositories?: string[]) => {
    const { data } = await client(jwt(github)).apps.createInstallationAccessToken({ installation_id, repositories });
    return client(data.token);
  };
  return { github, client, as, installation, you: as("maintainer") };
}

export function jwt({ app }: Pick<LocalGitHub, "app">, claims = {}) {
  const now = Math.floor(Date.now() / 1000);
  const signed = [{ alg: "RS256" }, { iss: app.id, iat: now - 30, exp: now + 570, ...claims }]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  return `${signed}.${createSign("sha256").update(signed).sign(app.privateKey, "base64url")}`;
}

export function status(call: Promise<{ status: number }>) {
  return call.catch((error) => error).then((outcome) => outcome.status);
}
