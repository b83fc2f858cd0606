import type { Readable, Writable } from "node:stream";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { DebateApi } from "../../api/debate-api.ts";
import type { Profile } from "../../debate/actor.ts";
import { MCP, whenAborted } from "../call.ts";
import { type Remote, relayTo } from "../client/relay.ts";
import { fixedGate } from "../gate.ts";
import { HeldRequests } from "../held-requests.ts";
import { createMcpServer, listTools, type RunTool, runTool } from "./server.ts";

/** Serves the table directly, with every call made by `self`. */
export interface Direct {
  api: DebateApi;
  self: Profile;
}

/** How long calls in flight get once the input has ended, so that a piped request still has its answer. */
const GRACE_MS = 400;

function directly({ api, self }: Direct): RunTool {
  const call = { gate: fixedGate(api, self), channel: MCP, waits: new HeldRequests("waits") };
  // `console` is safe here: its warn and error write to stderr.
  return (tool, args, signal) => runTool(tool, args, { ...call, onGone: (end) => whenAborted(signal, end) }, console);
}

/** Serves MCP until the input ends. Nothing of its own then keeps the process alive, not even a parked wait. */
export async function serveStdio(
  source: Remote | Direct,
  input: Readable = process.stdin,
  output: Writable = process.stdout,
): Promise<void> {
  const direct = "api" in source;
  const server = createMcpServer(listTools({ mayPend: direct }), direct ? directly(source) : relayTo(source));
  const closed = new Promise<void>((resolve) => {
    server.onclose = resolve;
  });
  const close = (): void => void server.close();
  // The transport ignores the end of its input. Closing the server aborts every call in flight.
  input.once("end", () => setTimeout(close, GRACE_MS));
  output.on("error", close);
  await server.connect(new StdioServerTransport(input, output));
  await closed;
}
