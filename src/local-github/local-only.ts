import type { MiddlewareHandler } from "hono";
import type { Hub } from "./model/hub.ts";
import { Refusal } from "./model/refusal.ts";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/**
 * The page has no sign-in, so a website open in the same browser must not reach it: neither under a name of its own
 * that resolves to this machine (Host), nor by posting to it (Origin).
 */
export function localOnly(hub: Hub): MiddlewareHandler {
  return async (c, next): Promise<void> => {
    const url = new URL(c.req.url);
    const page = new URL(hub.pageUrl);
    const names = [...LOOPBACK, page.hostname];
    const host = (c.req.header("host") ?? url.host).replace(/:\d+$/, "").toLowerCase();
    if (!names.includes(host) || !names.includes(url.hostname)) {
      throw new Refusal(403, `This server answers only under a local name. Use ${hub.pageUrl}.`);
    }
    const origin = c.req.header("origin");
    const foreignOrigin = origin !== undefined && origin !== url.origin && origin !== page.origin;
    const foreignPost = c.req.method !== "GET" && /^(cross|same)-site$/.test(c.req.header("sec-fetch-site") ?? "");
    if (foreignOrigin || foreignPost) throw new Refusal(403, "Requests from other sites are refused.");
    await next();
  };
}
