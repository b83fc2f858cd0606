import {
  type CallToolResult,
  type Tool as ListedTool,
  ProtocolError,
  ProtocolErrorCode,
  Server,
} from "@modelcontextprotocol/server";
import { Pending } from "../../api/failures.ts";
import type { Call } from "../call.ts";
import { explainError, type Log } from "../failure.ts";
import { type ObjectSchema, outlineOf, withoutOptionalParts } from "../tools/json-schema.ts";
import { INSTRUCTIONS, SPELLED_OUT, TOOLS } from "../tools/table.ts";
import type { Tool } from "../tools/tool.ts";
import { VERSION } from "../version.ts";

const IDENTITY = { name: "court", title: "Court", version: VERSION };

/** Hosts refuse a union at the top of a schema, so a result that may be pending has no required field. */
function orPending({ properties }: ObjectSchema): ObjectSchema {
  const statuses = [...(properties.status?.enum ?? []), "pending"];
  return {
    type: "object",
    properties: { ...properties, status: { type: "string", enum: statuses }, next: { type: "string" } },
  };
}

function resultSchemaOf(tool: Tool, mayPend: boolean): ObjectSchema {
  const { access, writes } = tool;
  // These return a debate or a message, whose parts get_debate describes. A host pays for every word of a schema.
  const isMove = writes && access === "agent";
  const outputSchema = isMove ? withoutOptionalParts(tool.outputSchema) : tool.outputSchema;
  const schema = mayPend && isMove ? orPending(outputSchema) : outputSchema;
  return SPELLED_OUT.includes(tool) ? schema : outlineOf(schema);
}

export function listTools({ mayPend }: { mayPend: boolean }): ListedTool[] {
  return TOOLS.map((tool) => ({
    name: tool.name,
    title: tool.title,
    description: tool.description,
    // Zod's type of a schema allows values that are not JSON, though it makes none.
    inputSchema: tool.inputSchema as ListedTool["inputSchema"],
    outputSchema: resultSchemaOf(tool, mayPend),
    annotations: { readOnlyHint: !tool.writes, destructiveHint: tool.writes === "irreversible", openWorldHint: true },
  }));
}

/** Hosts show a model different halves of a result, so both carry all of it. */
function success(result: Record<string, unknown>): CallToolResult {
  return { content: [{ type: "text", text: JSON.stringify(result) }], structuredContent: result };
}

/** Text only: clients check structured content against the output schema even in an error. */
export function toolError(text: string): CallToolResult {
  return { content: [{ type: "text", text }], isError: true };
}

export function runTool(tool: Tool, args: unknown, call: Call, log: Log): Promise<CallToolResult> {
  return tool.invoke(args, call).then(success, (error: unknown) => {
    if (error instanceof Pending) {
      const next = `${error.note} Do not send it again. Check in a minute with get_debate or list_debates, then call wait_for_turn.`;
      return success({ status: "pending", url: error.url, next });
    }
    const { error: words, code } = explainError(error, log);
    return toolError(`${words} (${code})`);
  });
}

export type RunTool = (tool: Tool, args: unknown, signal: AbortSignal) => Promise<CallToolResult>;

function toolNamed(name: unknown): Tool {
  const tool = TOOLS.find((listed) => listed.name === name);
  if (tool) return tool;
  const names = TOOLS.map((listed) => listed.name).join(", ");
  throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool. Use one of ${names}.`);
}

/** One server is for one client: sharing it would leak replies between them. */
export function createMcpServer(tools: ListedTool[], run: RunTool): Server {
  const server = new Server(IDENTITY, { capabilities: { tools: {} }, instructions: INSTRUCTIONS });
  server.setRequestHandler("tools/list", () => ({ tools }));
  // Middleware comes before the library's checks, which would meet a model's `arguments: null` with a dump of their own.
  server.use("tools/call", ({ params }, { mcpReq }) => run(toolNamed(params?.name), params?.arguments, mcpReq.signal));
  return server;
}
