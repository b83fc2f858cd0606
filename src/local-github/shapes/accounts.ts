import type { Account } from "../data/rows.ts";
import { APP, accountNamed } from "../model/accounts.ts";
import type { Hub, Scope } from "../model/hub.ts";
import { links, nodeId, type Schema } from "./common.ts";

export const APP_PERMISSIONS = {
  issues: "write",
  contents: "write",
  pull_requests: "write",
  metadata: "read",
} as const;
const APP_EVENTS = ["issues", "issue_comment", "label", "pull_request"];
/** Accounts and the App are not stored, so they have no date of their own. */
const ALWAYS = { created_at: "1970-01-01T00:00:00Z", updated_at: "1970-01-01T00:00:00Z" };

export function userShape(hub: Hub, { id, login, type }: Account): Schema["simple-user"] {
  const name = encodeURIComponent(login);
  const url = `${hub.apiUrl}/users/${name}`;
  return {
    login,
    id,
    node_id: nodeId("U", id),
    type,
    site_admin: false,
    url,
    html_url: `${hub.pageUrl}/${name}`,
    avatar_url: `${hub.pageUrl}/_page/avatars/${name}`,
    gravatar_id: "",
    ...links(url, ["followers", "following", "gists", "starred", "subscriptions"]),
    ...links(url, ["organizations", "repos", "events", "received_events"]),
  };
}

export function profileShape(hub: Hub, account: Account): Schema["public-user"] {
  return {
    ...userShape(hub, account),
    ...{ name: null, company: null, blog: "", location: null, email: null, hireable: null, bio: null },
    ...{ public_repos: 0, public_gists: 0, followers: 0, following: 0 },
    ...ALWAYS,
  };
}

export function appShape(hub: Hub): NonNullable<Schema["integration"]> {
  return {
    ...APP,
    node_id: nodeId("A", APP.id),
    name: "Court",
    description: null,
    owner: userShape(hub, accountNamed("local")),
    external_url: hub.pageUrl,
    html_url: `${hub.pageUrl}/apps/${APP.slug}`,
    permissions: APP_PERMISSIONS,
    events: APP_EVENTS,
    ...ALWAYS,
  };
}

export function installationShape({ hub, repo }: Scope): Schema["installation"] {
  const id = repo.installationId;
  const owner = accountNamed(repo.owner);
  return {
    id,
    account: userShape(hub, owner),
    app_id: APP.id,
    app_slug: APP.slug,
    target_id: owner.id,
    target_type: "User",
    repository_selection: "selected",
    access_tokens_url: `${hub.apiUrl}/app/installations/${id}/access_tokens`,
    repositories_url: `${hub.apiUrl}/installation/repositories`,
    html_url: `${hub.pageUrl}/settings/installations/${id}`,
    permissions: APP_PERMISSIONS,
    events: APP_EVENTS,
    single_file_name: null,
    suspended_at: null,
    suspended_by: null,
    created_at: repo.data.createdAt,
    updated_at: repo.data.createdAt,
  };
}
