import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  type CallToolResult,
  ErrorCode,
  isJSONRPCRequest,
  type JSONRPCMessage,
  JSONRPCMessageSchema,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/sdk/types.js";
import type { Call } from "../call.ts";
import { explainError, type Log } from "../failure.ts";
import { readJson } from "../http/body.ts";
import { type Exchange, sendJson } from "../http/exchange.ts";
import type { Tool } from "../tools/tool.ts";
import { answerRequest, createMcpServer, listTools, runTool } from "./server.ts";

const LISTED = listTools({ mayPend: false });
const SERVER_ERROR = -32000;

/**
 * Stateless Streamable HTTP with JSON replies: one POST, one answer. The SDK's transport does the same through web
 * Requests and streams, which take a parked wait past the target of the benchmark's `waiters` row.
 */
class OneReply implements Transport {
  onmessage?: Transport["onmessage"];
  readonly #exchange: Exchange;

  constructor(exchange: Exchange) {
    this.#exchange = exchange;
  }

  async start(): Promise<void> {}

  async send(message: JSONRPCMessage): Promise<void> {
    sendJson(this.#exchange.outgoing, 200, message);
  }

  async close(): Promise<void> {}
}

function refuse({ outgoing }: Exchange, status: number, code: number, message: string): void {
  sendJson(outgoing, status, { jsonrpc: "2.0", id: null, error: { code, message } });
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
    return refuse(exchange, status, status === 400 ? ErrorCode.ParseError : SERVER_ERROR, words);
  }
  if (!isJSONRPCRequest(body)) {
    if (JSONRPCMessageSchema.safeParse(body).success) return void outgoing.writeHead(202).end();
    return refuse(exchange, 400, ErrorCode.InvalidRequest, "Send one JSON-RPC 2.0 message. Batches are not accepted.");
  }
  const run = (tool: Tool, args: unknown): Promise<CallToolResult> => runTool(tool, args, call, log);
  const revision = incoming.headers["mcp-protocol-version"];
  if (body.method !== "initialize" && revision && !SUPPORTED_PROTOCOL_VERSIONS.includes(String(revision))) {
    // A second SDK is slow to load, so no start waits for it.
    const { serveModern } = await import("./modern.ts");
    return serveModern(exchange, body, (request) => answerRequest(request, LISTED, run));
  }
  const transport = new OneReply(exchange);
  await createMcpServer(LISTED, run).connect(transport);
  transport.onmessage?.(body);
}
