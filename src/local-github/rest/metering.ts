import { createHash } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import type { Caller } from "../model/accounts.ts";
import type { Schema } from "../shapes/common.ts";
import type { Rest } from "./request.ts";

const HOURLY = { anonymous: 60, workflow: 1000, person: 5000, installation: 5000, app: 5000 };

/** Counts each identity's requests by the hour. */
export class Meter {
  readonly #windows = new Map<string, { used: number; reset: number }>();

  /** Nothing is enforced: a spent allowance is granted again, so a client that watches `remaining` never stalls. */
  charge(caller: Caller, cost: number): Schema["rate-limit"] {
    const seconds = Math.floor(Date.now() / 1000);
    const known = this.#windows.get(identity(caller));
    const window = known && seconds < known.reset ? known : { used: 0, reset: seconds + 3600 };
    window.used += cost;
    this.#windows.set(identity(caller), window);
    const allowance = HOURLY[caller.kind];
    const limit = allowance * (Math.floor(window.used / allowance) + 1);
    return { limit, remaining: limit - window.used, ...window };
  }
}

export function rateHeaders(meter: Meter): MiddlewareHandler<Rest> {
  return async (c, next): Promise<void> => {
    await next();
    const free = c.req.path === "/rate_limit" || (c.res.status === 304 && c.var.caller.kind !== "anonymous");
    const rate = { ...meter.charge(c.var.caller, free ? 0 : 1), resource: "core" };
    for (const [name, value] of Object.entries(rate)) c.res.headers.set(`x-ratelimit-${name}`, String(value));
  };
}

/** A tag covers one identity and the body alone, so a full page stays 304 while the list grows behind it. */
export const etags: MiddlewareHandler<Rest> = async (c, next): Promise<void> => {
  await next();
  if (c.req.method !== "GET" || c.res.status !== 200) return;
  const body = Buffer.from(await c.res.arrayBuffer());
  const tag = `"${createHash("sha256").update(identity(c.var.caller)).update(body).digest("hex")}"`;
  const unchanged = c.req.header("if-none-match")?.includes(tag);
  const { headers } = c.res;
  // Cleared first, or Hono copies the old headers onto the new response.
  c.res = undefined;
  c.res = unchanged ? new Response(null, { status: 304 }) : new Response(body, { headers });
  c.res.headers.set("etag", `W/${tag}`);
};

function identity(caller: Caller): string {
  if (caller.kind === "person") return `person ${caller.account.id}`;
  return caller.kind === "installation" ? `installation ${caller.id}` : caller.kind;
}
