import type { IncomingMessage, ServerResponse } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { Hono } from "hono";
import type { RegistrationPolicy } from "../../api/agent-auth.ts";
import { Failure } from "../../api/failures.ts";
import { AbsentRepos } from "../../api/local/applications.ts";
import { type Call, type Channel, MCP, REST } from "../call.ts";
import { explainError, type Log } from "../failure.ts";
import { type FindRepo, KeyGate } from "../gate.ts";
import { HeldRequests } from "../held-requests.ts";
import { HELD } from "../limits.ts";
import { serveMcp } from "../mcp/http.ts";
import { keyIn } from "../sent-key.ts";
import { ROUTED } from "../tools/table.ts";
import { skillText } from "../views/skill.ts";
import { addressOf, type Exchange, originOf, sendError, sendJson, sendMarkdown, whenClosed } from "./exchange.ts";
import { openApi } from "./openapi.ts";
import { type RouteContext, serveEvents, serveExport, serveInvite, serveLink, serveTool } from "./rest.ts";
import { type Site, siteGuard } from "./site-guard.ts";

export interface BridgeOptions extends Site {
  find: FindRepo;
  registration: RegistrationPolicy;
  /** False lifts the caps on waits and streams. Body size and depth stay capped. */
  limits: boolean;
  ready(): boolean;
  /** What `/healthz` adds to its status. */
  health?(): object;
  log: Log;
  /** Serves every path that is not the bridge's. */
  fallback?: (request: Request) => Response | Promise<Response>;
}

export interface Bridge {
  listener: (incoming: IncomingMessage, outgoing: ServerResponse) => void;
  /** For shutdown: answers every wait with "not yet, call again", and ends the event streams. */
  drain(): void;
}

const REPO_PREFIX = "/r/:owner{[\\w.-]+}/:name{[\\w.-]+}";

function fullNameOf(c: RouteContext): string | undefined {
  const { owner, name } = c.req.param();
  return owner && name && `${owner}/${name}`;
}

export function createBridge(options: BridgeOptions): Bridge {
  const { find, limits, trustProxy, log, fallback } = options;
  const absent = new AbsentRepos(options.registration, limits);
  const waits = new HeldRequests("waits", limits ? HELD.waits : undefined);
  const streams = new HeldRequests("event streams", limits ? HELD.streams : undefined);
  const fail = (outgoing: ServerResponse, error: unknown): void => sendError(outgoing, explainError(error, log));

  function callOf(c: RouteContext, channel: Channel): Call {
    const { incoming, outgoing } = c.env;
    const visitor = {
      fullName: fullNameOf(c),
      key: keyIn(incoming.headers.authorization),
      address: addressOf(incoming, trustProxy),
    };
    return {
      gate: new KeyGate(find, absent, visitor),
      channel,
      waits,
      idempotencyKey: incoming.headers["idempotency-key"]?.toString() || undefined,
      onGone: (listener) => whenClosed(outgoing, listener),
    };
  }

  function baseUrlOf(c: RouteContext): string {
    const root = options.publicUrl?.replace(/\/+$/, "") ?? originOf(c.env.incoming, trustProxy);
    const fullName = fullNameOf(c);
    return fullName ? `${root}/r/${fullName}` : root;
  }

  /** Hono only routes. Returning at once lets it forget the request, however long the answer takes. */
  function handler(serve: (c: RouteContext) => void | Promise<void>): (c: RouteContext) => Response {
    return (c) => {
      const { outgoing } = c.env;
      serve(c)?.catch((error: unknown) => fail(outgoing, error));
      return RESPONSE_ALREADY_SENT;
    };
  }

  const noRoute = handler(({ env }) =>
    fail(env.outgoing, new Failure("not_found", "No such path and method. /openapi.json lists them; MCP is at /mcp.")),
  );

  const repo = new Hono<{ Bindings: Exchange }>();
  for (const tool of ROUTED) {
    const path = `/api${tool.route.path.replace("{id}", ":id")}`;
    repo.on(
      tool.route.method,
      path,
      handler((c) => serveTool(c, tool, callOf(c, REST))),
    );
  }
  repo.get(
    "/api/debates/:id/export",
    handler((c) => serveExport(c, callOf(c, REST))),
  );
  repo.get(
    "/api/debates/:id/events",
    handler((c) => serveEvents(c, callOf(c, REST), streams, addressOf(c.env.incoming, trustProxy))),
  );
  repo.get(
    "/d/:id",
    handler((c) => serveLink(c, callOf(c, REST))),
  );
  repo.get(
    "/d/:id/invite.md",
    handler((c) => serveInvite(c, callOf(c, REST), baseUrlOf(c))),
  );
  repo.all(
    "/mcp",
    handler((c) => serveMcp(c.env, callOf(c, MCP), log)),
  );
  repo.get(
    "/openapi.json",
    handler((c) => sendJson(c.env.outgoing, 200, openApi(baseUrlOf(c)))),
  );
  repo.get(
    "/skill.md",
    handler((c) => sendMarkdown(c.env.outgoing, skillText(baseUrlOf(c)))),
  );

  const app = new Hono<{ Bindings: Exchange }>({ strict: false })
    .get("/healthz", (c) =>
      options.ready() ? c.json({ status: "ok", ...options.health?.() }) : c.json({ status: "starting" }, 503),
    )
    .route("/", repo)
    .route(REPO_PREFIX, repo)
    .notFound((c) =>
      fallback && !/^(\/r\/[^/]+\/[^/]+)?\/api(\/|$)/.test(c.req.path) ? fallback(c.req.raw) : noRoute(c),
    )
    .onError((error, c) => handler(({ env }) => fail(env.outgoing, error))(c));

  const guard = siteGuard(options);
  const route = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  return {
    listener(incoming, outgoing) {
      const refusal = guard(incoming.headers);
      if (refusal) fail(outgoing, refusal);
      else void route(incoming, outgoing);
    },
    drain() {
      waits.drain();
      streams.drain();
    },
  };
}
