import { Hono } from "hono";
import { localOnly } from "../local-only.ts";
import type { Hub } from "../model/hub.ts";

export function createPage(hub: Hub): (request: Request) => Promise<Response> {
  const app = new Hono().use(localOnly(hub));
  return async (request) => app.fetch(request);
}
