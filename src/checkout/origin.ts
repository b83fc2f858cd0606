import { personalToken, type Variables } from "../env/variables.ts";
import { isRepoName, Repo } from "../github/repo.ts";
import { Connection, PUBLIC_API_URL } from "../github/transport/connection.ts";
import type { Git } from "./git.ts";

/** The repository that a checkout's remote `origin` names. */
export interface Origin {
  /** Without a port. */
  host: string;
  /** `owner/name`. */
  fullName: string;
  /** Connected, if the environment has a token for that host. Nothing has been asked of it yet. */
  repo?: Repo;
}

type Address = Pick<Origin, "host" | "fullName">;

/** Reads a repository's address, for the web, HTTPS or SSH. Credentials in it are dropped. */
export function readAddress(address: string): Address | undefined {
  const url = address.includes("://") ? address : address.replace(/^([^/:]+):\/?/, "ssh://$1/");
  if (!URL.canParse(url)) return undefined;
  const { hostname, pathname } = new URL(url);
  const fullName = pathname.replace(/^\/|(?:\.git)?\/*$/g, "");
  const host = hostname.toLowerCase().replace(/^(?:www|ssh)\.(?=github\.com$)/, "");
  return host && isRepoName(fullName) ? { host, fullName } : undefined;
}

function accessIn(variables: Variables): { token: string; baseUrl: string } {
  return {
    token: personalToken(variables),
    baseUrl: variables.GITHUB_API_URL?.trim().replace(/\/+$/, "") || PUBLIC_API_URL,
  };
}

/** What to set before `host` can be asked. A token belongs to github.com, unless GITHUB_API_URL names another GitHub. */
export function stepsToConnect(host: string, variables: Variables): string[] {
  const { token, baseUrl } = accessIn(variables);
  // The HTTP client would refuse other characters too, but with the token in its message.
  const hasToken = /^[!-~]+$/.test(token);
  const isItsApi = URL.canParse(baseUrl) && [host, `api.${host}`].includes(new URL(baseUrl).hostname);
  const api = host === "github.com" ? "Unset GITHUB_API_URL." : `Set GITHUB_API_URL to https://${host}/api/v3.`;
  return [
    ...(hasToken ? [] : ["Set GITHUB_TOKEN or GH_TOKEN, as `gh auth token` prints it."]),
    ...(isItsApi ? [] : [api]),
  ];
}

function connect({ host, fullName }: Address, variables: Variables): Repo | undefined {
  if (stepsToConnect(host, variables).length > 0) return undefined;
  return new Repo(new Connection({ ...accessIn(variables), limits: false }), fullName);
}

/** Undefined if there is no `origin`, or its address is not a host's `owner/name`. */
export async function findOrigin(git: Git, variables: Variables): Promise<Origin | undefined> {
  // As it was written, and as `insteadOf` rewrites it.
  const asked = [git.text(["config", "--get", "remote.origin.url"]), git.text(["remote", "get-url", "origin"])];
  const addresses = (await Promise.all(asked)).flatMap((url) => readAddress(url ?? "") ?? []);
  const origins = addresses.map((address) => ({ ...address, repo: connect(address, variables) }));
  return origins.find(({ repo }) => repo) ?? origins[0];
}
