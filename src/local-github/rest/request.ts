import type { Context } from "hono";
import { z } from "zod";
import { toTimestamp } from "../data/rows.ts";
import { beginAct, scopeFor } from "../model/access.ts";
import type { Caller } from "../model/accounts.ts";
import type { Act, Hub, Scope } from "../model/hub.ts";
import { Refusal, validate } from "../model/refusal.ts";

/** The body is read before a handler starts, so handlers never wait and two of them never interleave. */
export type Rest = { Variables: { hub: Hub; caller: Caller; body: string } };
export type RestContext = Context<Rest>;

export const direction = z.enum(["asc", "desc"]);
export const stateFilter = z.enum(["open", "closed", "all"]).default("open");
export const since = z.iso
  .datetime({ offset: true })
  .transform((time) => toTimestamp(Date.parse(time)))
  .default("");

export function scopeOf(c: RestContext): Scope {
  return scopeFor(c.var.hub, c.var.caller, `${c.req.param("owner")}/${c.req.param("repo")}`);
}

export function actOf(c: RestContext): Act {
  return beginAct(scopeOf(c), c.var.caller);
}

export function bodyOf<T>(c: RestContext, schema: z.ZodType<T>): T {
  let json: unknown;
  try {
    json = JSON.parse(c.var.body || "{}");
  } catch {
    throw new Refusal(400, "Problems parsing JSON");
  }
  return validate(schema, json);
}

/** Whether the client asked for a media type such as `application/vnd.github.v3.diff`. */
export function accepts(c: RestContext, format: "raw" | "diff" | "sha"): boolean {
  return new RegExp(`vnd\\.github(\\.v3)?\\.${format}\\b`).test(c.req.header("accept") ?? "");
}

/** Cuts out the page that was asked for and sets the Link header. */
export function pageOf<T>(c: RestContext, items: T[]): T[] {
  const positive = (name: string, fallback: number): number => {
    const value = Number.parseInt(c.req.query(name) ?? "", 10);
    return value > 0 ? value : fallback;
  };
  const size = Math.min(positive("per_page", 30), 100);
  const page = positive("page", 1);
  const last = Math.ceil(items.length / size);
  const links = Object.entries({
    ...(page > 1 && { prev: page - 1 }),
    ...(page < last && { next: page + 1, last }),
    ...(page > 1 && { first: 1 }),
  }).map(([relation, target]) => {
    const url = new URL(c.req.url);
    url.searchParams.set("page", String(target));
    return `<${url}>; rel="${relation}"`;
  });
  if (links.length > 0) c.header("link", links.join(", "));
  return items.slice((page - 1) * size, page * size);
}

/** Equal keys stay in id order, which `desc` reverses too. */
export function sorted<T>(items: T[], key: (item: T) => string | number, order: "asc" | "desc"): T[] {
  const ascending = items.toSorted((a, b) => Number(key(a) > key(b)) - Number(key(a) < key(b)));
  return order === "asc" ? ascending : ascending.reverse();
}
