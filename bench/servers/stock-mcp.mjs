// The SDK's usual stateless server: a new McpServer, with eight tools and new zod schemas, for every request.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { z } from "zod";

const turn = JSON.parse(process.argv[2]);
const NAMES = ["wait_for_turn", ...Array.from({ length: 7 }, (_, index) => `other_tool_${index}`)];

function describeTool() {
  return {
    description: "A tool of the same size as wait_for_turn.",
    inputSchema: { debate_id: z.string(), wait_sec: z.int().min(0).optional(), api_key: z.string().optional() },
    outputSchema: {
      debate_id: z.string(),
      status: z.enum(["open", "running", "concluded"]),
      your_turn: z.boolean(),
      current_round: z.int(),
      next: z.string(),
    },
    annotations: { readOnlyHint: true },
  };
}

const answer = async () => ({ content: [{ type: "text", text: JSON.stringify(turn) }], structuredContent: turn });

createServer(async (request, response) => {
  const server = new McpServer({ name: "stock", version: "1" });
  for (const name of NAMES) server.registerTool(name, describeTool(), answer);
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
  response.on("close", () => server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response, await json(request));
}).listen(0, "127.0.0.1");
