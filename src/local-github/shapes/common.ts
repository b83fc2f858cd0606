import type { components } from "@octokit/openapi-types";
import type { Issue } from "../data/rows.ts";
import type { Scope } from "../model/hub.ts";

/** GitHub's own description of its replies. Typing each shape with it has the compiler check them. */
export type Schema = components["schemas"];

export function nodeId(type: string, id: number | string): string {
  return `${type}_${Buffer.from(String(id)).toString("base64url")}`;
}

export function apiUrl({ hub, repo }: Scope, path = ""): string {
  return `${hub.apiUrl}/repos/${repo.fullName}${path}`;
}

export function htmlUrl({ hub, repo }: Scope, path = ""): string {
  return `${hub.pageUrl}/${repo.fullName}${path}`;
}

export function issuePath(issue: Issue): string {
  return `/${issue.pull ? "pull" : "issues"}/${issue.number}`;
}

export function encodePath(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}

/** From `["forks"]`, `{ forks_url: "BASE/forks" }`. */
export function links<const Name extends string>(base: string, names: Name[]): Record<`${Name}_url`, string> {
  const entries = names.map((name) => [`${name}_url`, `${base}/${name}`]);
  return Object.fromEntries(entries);
}
