import { createMcpHandler, Server } from "@modelcontextprotocol/server";
import { type Exchange, send } from "../http/exchange.ts";
import { type answerRequest, IDENTITY, OPTIONS } from "./server.ts";

type Answer = (request: Parameters<typeof answerRequest>[0]) => ReturnType<typeof answerRequest>;

const answers = new WeakMap<Request, Answer>();

/** Shared, since a parked wait would keep one of its own. It makes a server for each request. */
const handler = createMcpHandler(
  ({ requestInfo }) => {
    const server = new Server(IDENTITY, OPTIONS);
    server.fallbackRequestHandler = requestInfo && answers.get(requestInfo);
    return server;
  },
  // The tools never change, so a subscription would only hold a socket, and it needs no key.
  { legacy: "reject", maxSubscriptions: 0 },
);

/** The library reads only its own headers: the body is parsed already, and the address is never used. */
function requestFor({ incoming }: Exchange): Request {
  const routing = Object.entries(incoming.headers).filter(([name]) => name.startsWith("mcp-"));
  const headers = [["content-type", "application/json"], ...routing.map(([name, value]) => [name, String(value)])];
  return new Request("http://localhost/mcp", { method: "POST", headers });
}

/** Revision 2026-07-28, which has no handshake. The library also refuses the revisions that nobody here knows. */
export async function serveModern(exchange: Exchange, parsedBody: unknown, answer: Answer): Promise<void> {
  const request = requestFor(exchange);
  answers.set(request, answer);
  const response = await handler.fetch(request, { parsedBody });
  const type = response.headers.get("content-type") ?? "application/json";
  send(exchange.outgoing, response.status, type, await response.text());
}
