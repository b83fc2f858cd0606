import type { Readable, Writable } from "node:stream";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { serveStdio as serveRevisions } from "@modelcontextprotocol/server/stdio";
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
  const tools = listTools({ mayPend: direct });
  const run = direct ? directly(source) : relayTo(source);
  // Version 2's transport closes as soon as its input ends, which loses the answer to a piped request.
  const transport = new StdioServerTransport(input, output);
  const serving = serveRevisions(() => createMcpServer(tools, run), { transport, maxSubscriptions: 0 });
  await new Promise<void>((resolve) => {
    // The transport gives up, and pauses its input, on a line that is too long.
    input.once("pause", resolve);
    input.once("end", () => setTimeout(resolve, GRACE_MS));
    output.on("error", () => resolve());
  });
  // This aborts every call in flight.
  await serving.close();
}
