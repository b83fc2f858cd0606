import { Hono } from "hono";
import { z } from "zod";
import { installationToken } from "../credentials.ts";
import { type Account, toTimestamp } from "../data/rows.ts";
import { getRepo, notForIntegrations, permissionOf, requireWrite } from "../model/access.ts";
import { ACTIONS_BOT, APP_BOT, accountNamed } from "../model/accounts.ts";
import type { Hub, Repo } from "../model/hub.ts";
import { found, Refusal } from "../model/refusal.ts";
import { login as loginSchema } from "../options.ts";
import { APP_PERMISSIONS, appShape, installationShape, profileShape, userShape } from "../shapes/accounts.ts";
import type { Schema } from "../shapes/common.ts";
import { permissionFlags, repoShape } from "../shapes/repo.ts";
import { bodyOf, pageOf, type Rest, type RestContext, scopeOf } from "./request.ts";

const TOKEN_LIFETIME_MS = 3_600_000;

const tokenRequest = z.object({
  repositories: z.array(z.string()).default([]),
  repository_ids: z.array(z.int()).default([]),
});

export const accountRoutes = new Hono<Rest>()
  .get("/app", (c) => c.json(appShape(asApp(c))))
  .get("/app/installations", (c) => {
    const hub = asApp(c);
    const onePerInstallation = new Map([...hub.repos.values()].map((repo) => [repo.installationId, repo]));
    return c.json(pageOf(c, [...onePerInstallation.values()]).map((repo) => installationShape({ hub, repo })));
  })
  .post("/app/installations/:id/access_tokens", (c) => {
    const id = Number(c.req.param("id"));
    const repos = installedRepos(asApp(c), id);
    found(repos[0]);
    const { repositories, repository_ids } = bodyOf(c, tokenRequest);
    const repoIds = [
      ...repositories.map((name) => repos.find((repo) => repo.name.toLowerCase() === name.toLowerCase())),
      ...repository_ids.map((repoId) => repos.find((repo) => repo.data.id === repoId)),
    ].map((repo) => {
      if (!repo) throw new Refusal(422, "At least one repository is not accessible to the installation.");
      return repo.data.id;
    });
    const expiresAt = Date.now() + TOKEN_LIFETIME_MS;
    const reply: Schema["installation-token"] = {
      token: installationToken({ id, expiresAt, repoIds: repoIds.length > 0 ? repoIds : undefined }),
      expires_at: toTimestamp(expiresAt),
      permissions: APP_PERMISSIONS,
      repository_selection: "selected",
    };
    return c.json(reply, 201);
  })
  .get("/installation/repositories", (c) => {
    const { hub, caller } = c.var;
    if (caller.kind !== "installation") throw new Refusal(403, "This route needs an installation access token.");
    const repos = installedRepos(hub, caller.id).filter((repo) => permissionOf(caller, repo) === "write");
    const repositories = pageOf(c, repos).map((repo) => repoShape({ hub, repo }));
    return c.json({ total_count: repos.length, repository_selection: "selected", repositories });
  })
  .get("/user", (c) => {
    const { hub, caller } = c.var;
    if (caller.kind === "anonymous") throw new Refusal(401, "Requires authentication");
    if (caller.kind !== "person") throw notForIntegrations();
    return c.json(profileShape(hub, caller.account));
  })
  .get("/users/:login", (c) => c.json(profileShape(c.var.hub, getAccount(c.var.hub, c.req.param("login")))))
  .get("/repos/:owner/:repo", (c) => {
    const { caller } = c.var;
    const scope = scopeOf(c);
    const permissions = permissionFlags(permissionOf(caller, scope.repo));
    return c.json({ ...repoShape(scope), ...(caller.kind !== "anonymous" && { permissions }) });
  })
  .get("/repos/:owner/:repo/installation", (c) => {
    const hub = asApp(c);
    const repo = getRepo(hub, `${c.req.param("owner")}/${c.req.param("repo")}`);
    return c.json(installationShape({ hub, repo }));
  })
  .get("/repos/:owner/:repo/collaborators/:login/permission", (c) => {
    const { hub, repo } = scopeOf(c);
    requireWrite(c.var.caller, repo);
    const account = getAccount(hub, c.req.param("login"));
    const person = hub.people.get(account.login.toLowerCase());
    const permission = person ? permissionOf(person, repo) : "none";
    const user = { ...userShape(hub, account), role_name: permission, permissions: permissionFlags(permission) };
    return c.json({ permission, role_name: permission, user } satisfies Schema["repository-collaborator-permission"]);
  });

function asApp(c: RestContext): Hub {
  if (c.var.caller.kind !== "app") throw new Refusal(401, "A JSON web token could not be decoded");
  return c.var.hub;
}

function installedRepos(hub: Hub, installationId: number): Repo[] {
  return [...hub.repos.values()].filter((repo) => repo.installationId === installationId);
}

function getAccount(hub: Hub, login: string): Account {
  const key = login.toLowerCase();
  const account = hub.people.get(key)?.account ?? [APP_BOT, ACTIONS_BOT].find((bot) => bot.login === key);
  if (!account && hub.anyLogin && loginSchema.safeParse(login).success) return accountNamed(login);
  return account ?? accountNamed(found([...hub.repos.values()].find(({ owner }) => owner.toLowerCase() === key)).owner);
}
