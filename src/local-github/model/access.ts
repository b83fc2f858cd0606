import type { Account } from "../data/rows.ts";
import type { Permission } from "../options.ts";
import type { Caller } from "./accounts.ts";
import type { Act, Hub, Repo, Scope } from "./hub.ts";
import { found, Refusal } from "./refusal.ts";

export function permissionOf(caller: Caller, repo: Repo): Permission {
  if (caller.kind === "workflow") return "write";
  if (caller.kind === "person" && caller.permission !== "none") return caller.permission;
  if (caller.kind === "installation" && caller.id === repo.installationId) {
    if (caller.repoIds?.includes(repo.data.id) ?? true) return "write";
  }
  return repo.private ? "none" : "read";
}

export function allowsWriting(permission: Permission | undefined): boolean {
  return permission === "admin" || permission === "write";
}

export function canWrite(caller: Caller, repo: Repo): boolean {
  return allowsWriting(permissionOf(caller, repo));
}

/** Whoever asks: a private one too. */
export function getRepo(hub: Hub, fullName: string): Repo {
  return found(hub.repos.get(fullName.toLowerCase()));
}

/** A repository that the caller may not see does not exist for them. */
export function scopeFor(hub: Hub, caller: Caller, fullName: string): Scope {
  const repo = getRepo(hub, fullName);
  if (permissionOf(caller, repo) === "none") throw new Refusal(404, "Not Found");
  return { hub, repo };
}

/** What any change needs, even one that is open to every reader. */
export function beginAct(scope: Scope, caller: Caller): Act {
  if (caller.kind === "anonymous" || caller.kind === "app") throw new Refusal(401, "Requires authentication");
  if (caller.kind !== "person" && !canWrite(caller, scope.repo)) throw notForIntegrations();
  if (scope.repo.archived) throw new Refusal(403, "Repository was archived so is read-only.");
  return { ...scope, actor: caller };
}

export function requireWrite(caller: Caller, repo: Repo): void {
  if (!canWrite(caller, repo)) throw new Refusal(403, "Must have write access to the repository.");
}

export function requireAuthorOrWrite({ actor, repo }: Act, author: Account): void {
  if (actor.account.id !== author.id) requireWrite(actor, repo);
}

export function notForIntegrations(): Refusal {
  return new Refusal(403, "Resource not accessible by integration");
}
