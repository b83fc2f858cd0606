import type { ServerResponse } from "node:http";
import type { Context } from "hono";
import { Failure } from "../../api/failures.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { exportJsonl } from "../../render/exports/jsonl.ts";
import type { Call } from "../call.ts";
import type { HeldRequests } from "../held-requests.ts";
import { readDebate } from "../tools/debate-calls.ts";
import type { ToolInput } from "../tools/input.ts";
import { idArgumentOf, inputFrom, type Route, type Tool } from "../tools/tool.ts";
import { skillText } from "../views/skill.ts";
import { readJson } from "./body.ts";
import { streamEvents } from "./event-stream.ts";
import { type Exchange, send, sendJson, sendMarkdown } from "./exchange.ts";

export type RouteContext = Context<{ Bindings: Exchange }>;

function queryOf(c: RouteContext, { renamed = {} }: Route): ToolInput {
  const argumentFor = (name: string): string => Object.keys(renamed).find((key) => renamed[key] === name) ?? name;
  return Object.fromEntries(Object.entries(c.req.query()).map(([name, value]) => [argumentFor(name), value]));
}

/** Apart from `serveTool`, so that a parked wait holds on to the response and not to the whole context. */
function answer(outgoing: ServerResponse, status: number, result: Promise<object>): Promise<void> {
  return result.then((body) =>
    status === 204 ? void outgoing.writeHead(204).end() : sendJson(outgoing, status, body),
  );
}

export async function serveTool(c: RouteContext, tool: Tool & { route: Route }, call: Call): Promise<void> {
  const { route } = tool;
  const id = c.req.param("id");
  const body = route.method === "POST" ? inputFrom(await readJson(c.env.incoming)) : {};
  const args = { ...queryOf(c, route), ...body, ...(id !== undefined && { [idArgumentOf(route)]: id }) };
  return answer(c.env.outgoing, route.status ?? 200, tool.invoke(args, call));
}

async function debateAt(c: RouteContext, { gate }: Call): Promise<IssueDebate> {
  const { api } = await gate.reader();
  return readDebate(api, c.req.param("id") ?? "");
}

export async function serveExport(c: RouteContext, call: Call): Promise<void> {
  send(c.env.outgoing, 200, "application/x-ndjson; charset=utf-8", exportJsonl(await debateAt(c, call)));
}

export async function serveLink(c: RouteContext, call: Call): Promise<void> {
  const { url } = await debateAt(c, call);
  c.env.outgoing.writeHead(302, { location: url, "cache-control": "no-store" }).end();
}

export async function serveInvite(c: RouteContext, call: Call, baseUrl: string): Promise<void> {
  sendMarkdown(c.env.outgoing, skillText(baseUrl, await debateAt(c, call)));
}

export async function serveEvents(
  c: RouteContext,
  { gate }: Call,
  streams: HeldRequests,
  address: string,
): Promise<void> {
  const { api } = await gate.reader();
  const after = c.req.header("last-event-id") || c.req.query("after_seq") || "0";
  if (!/^\d+$/.test(after)) throw new Failure("invalid", "Last-Event-ID and after_seq must be the seq of a message.");
  const until = c.req.query("until") || undefined;
  if (until && until !== "final") throw new Failure("invalid", 'until must be "final", or left out.');
  const agent = await gate.agent().catch(() => undefined);
  const debate = await readDebate(api, c.req.param("id") ?? "");
  streamEvents(c.env.outgoing, streams, {
    api,
    debate,
    afterSeq: Number(after),
    untilFinal: until === "final",
    holder: agent?.self.id ?? address,
    confirm: agent?.confirm ?? (() => gate.reader()),
  });
}
