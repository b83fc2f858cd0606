import type { ServerResponse } from "node:http";
import type { Context } from "hono";
import { Failure } from "../../api/failures.ts";
import { exportJsonl } from "../../render/exports/jsonl.ts";
import type { Call } from "../call.ts";
import type { HeldRequests } from "../held-requests.ts";
import { readDebate } from "../tools/debate-calls.ts";
import type { ToolInput } from "../tools/input.ts";
import { inputFrom, type Route, type Tool } from "../tools/tool.ts";
import { readJson } from "./body.ts";
import { streamEvents } from "./event-stream.ts";
import { type Exchange, send, sendJson } from "./exchange.ts";

export type RouteContext = Context<{ Bindings: Exchange }>;

function queryOf(c: RouteContext, { renamed = {} }: Route): ToolInput {
  const argumentFor = (name: string): string => Object.keys(renamed).find((key) => renamed[key] === name) ?? name;
  return Object.fromEntries(Object.entries(c.req.query()).map(([name, value]) => [argumentFor(name), value]));
}

/** Apart from `serveTool`, so that a parked wait holds on to the response and not to the whole context. */
function answer(outgoing: ServerResponse, status: number, result: Promise<object>): Promise<void> {
  return result.then((body) => sendJson(outgoing, status, body));
}

export async function serveTool(c: RouteContext, tool: Tool & { route: Route }, call: Call): Promise<void> {
  const { route } = tool;
  const id = c.req.param("id");
  const body = route.method === "POST" ? inputFrom(await readJson(c.env.incoming)) : {};
  const args = { ...queryOf(c, route), ...body, ...(id !== undefined && { debate_id: id }) };
  return answer(c.env.outgoing, route.status ?? 200, tool.invoke(args, call));
}

export async function serveExport(c: RouteContext, { gate }: Call): Promise<void> {
  const { api } = await gate.reader();
  const debate = await readDebate(api, c.req.param("id") ?? "");
  send(c.env.outgoing, 200, "application/x-ndjson; charset=utf-8", exportJsonl(debate));
}

export async function serveEvents(
  c: RouteContext,
  { gate }: Call,
  streams: HeldRequests,
  address: string,
): Promise<void> {
  const { api, identify } = await gate.reader();
  const after = c.req.header("last-event-id") || c.req.query("after_seq") || "0";
  if (!/^\d+$/.test(after)) throw new Failure("invalid", "Last-Event-ID and after_seq must be the seq of a message.");
  const holder = await identify().then(
    ({ id }) => id,
    () => address,
  );
  const debate = await readDebate(api, c.req.param("id") ?? "");
  streamEvents(c.env.outgoing, streams, {
    api,
    debate,
    afterSeq: Number(after),
    holder,
    checkAccess: () => gate.reader(),
  });
}
