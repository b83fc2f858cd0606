import type { IncomingMessage } from "node:http";
import {
  createMcpHandler,
  isLegacyRequest,
  ProtocolErrorCode,
  type Server,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import type { Call } from "../call.ts";
import { explainError, type Log } from "../failure.ts";
import { readJson } from "../http/body.ts";
import { type Exchange, send, sendJson } from "../http/exchange.ts";
import { createMcpServer, listTools, runTool } from "./server.ts";

const LISTED = listTools({ mayPend: false });
const SERVER_ERROR = -32000;

function refuse({ outgoing }: Exchange, status: number, code: number, message: string): void {
  sendJson(outgoing, status, { jsonrpc: "2.0", id: null, error: { code, message } });
}

/** The body is parsed already, and the address is never used. The media types are filled in, as curl gets both wrong. */
function requestFor({ headers }: IncomingMessage): Request {
  const routing = Object.entries(headers).filter(([name]) => name.startsWith("mcp-"));
  return new Request("http://localhost/mcp", {
    method: "POST",
    headers: [
      ["content-type", "application/json"],
      ["accept", "application/json, text/event-stream"],
      ...routing.map(([name, value]) => [name, String(value)]),
    ],
  });
}

async function answer(server: Server, request: Request, parsedBody: unknown): Promise<Response> {
  if (await isLegacyRequest(request, parsedBody)) {
    // The handler would answer revisions before 2026-07-28 with an event stream. `court mcp --url` reads only JSON,
    // and a host on the version 1 SDK, such as Gemini CLI, would not notice a stream's server dying during a wait.
    const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
    await server.connect(transport);
    return transport.handleRequest(request, { parsedBody });
  }
  // The tools never change, so a subscription would only hold a socket, and it needs no key.
  return createMcpHandler(() => server, { legacy: "reject", maxSubscriptions: 0 }).fetch(request, { parsedBody });
}

export async function serveMcp(exchange: Exchange, call: Call, log: Log): Promise<void> {
  const { incoming, outgoing } = exchange;
  if (incoming.method !== "POST") {
    outgoing.setHeader("allow", "POST");
    return refuse(exchange, 405, SERVER_ERROR, "This endpoint keeps no session and takes POST only.");
  }
  let body: unknown;
  try {
    body = await readJson(incoming);
  } catch (error) {
    const { status, error: words } = explainError(error, log);
    return refuse(exchange, status, status === 400 ? ProtocolErrorCode.ParseError : SERVER_ERROR, words);
  }
  // The library would take a batch, in which one request could park a hundred waits.
  if (Array.isArray(body)) {
    const words = "Send one JSON-RPC 2.0 message. Batches are not accepted.";
    return refuse(exchange, 400, ProtocolErrorCode.InvalidRequest, words);
  }
  const server = createMcpServer(LISTED, (tool, args) => runTool(tool, args, call, log));
  const response = await answer(server, requestFor(incoming), body);
  if (response.body) send(outgoing, response.status, "application/json", await response.text());
  else outgoing.writeHead(response.status).end();
}
