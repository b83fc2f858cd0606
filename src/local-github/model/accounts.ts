import { createHash } from "node:crypto";
import type { Account } from "../data/rows.ts";
import type { Permission, UserSeed } from "../options.ts";

export const APP = { id: 1, slug: "court" } as const;
export const APP_BOT = accountNamed(`${APP.slug}[bot]`);
export const ACTIONS_BOT: Account = { id: 41_898_282, login: "github-actions[bot]", type: "Bot" };

export type Person = { kind: "person"; account: Account; permission: Permission };
export type Installation = { kind: "installation"; account: Account; id: number; repoIds?: number[] };
/** Someone who can act in a repository. */
export type Actor = Person | Installation | { kind: "workflow"; account: Account };
export type Caller = Actor | { kind: "app" } | { kind: "anonymous" };

/** The id follows from the login, so it outlives restarts and changes to the list of users. */
export function accountNamed(login: string): Account {
  const id = createHash("sha256").update(login.toLowerCase()).digest().readUInt32BE(0) + 1;
  return { id, login, type: login.endsWith("[bot]") ? "Bot" : "User" };
}

export function toPerson({ login, permission }: UserSeed): Person {
  return { kind: "person", account: accountNamed(login), permission };
}

export function toGuest(login: string, guest: NonNullable<Account["guest"]>): Person {
  return { kind: "person", account: { ...accountNamed(login), guest }, permission: guest };
}
