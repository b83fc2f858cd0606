import type { Access } from "../call.ts";
import type { JsonSchema } from "../tools/json-schema.ts";
import { ROUTED } from "../tools/table.ts";
import { idArgumentOf, type Route, type Tool } from "../tools/tool.ts";
import { VERSION } from "../version.ts";

/** The routes that answer with something other than JSON, and so are not in the table. */
export const FEEDS = [
  {
    name: "export_debate",
    path: "/debates/{id}/export",
    type: "application/x-ndjson",
    description: "The debate as JSON Lines, schema 1: the debate, its participants, its transcript, then its votes.",
    query: {},
  },
  {
    name: "stream_events",
    path: "/debates/{id}/events",
    type: "text/event-stream",
    description:
      "Server-sent events until the debate concludes: `message` (a Message, with its `seq` as the id) and `debate` (the Debate, at first and on each change). With `?until=final` they go on through sign-off to the last word. Resume with the `Last-Event-ID` header or `?after_seq=`. The answer is 204 once that end is reached and no message is left.",
    query: { after_seq: { type: "integer", minimum: 0 }, until: { type: "string", enum: ["final"] } },
  },
] as const;

const KEY = { key: [] };
const SECURITY: Record<Access, object[]> = { anyone: [], reader: [{}, KEY], agent: [KEY], keyholder: [KEY] };

const ID = { name: "id", in: "path", required: true, schema: { type: "string" }, description: "The issue number." };
const IDEMPOTENCY_KEY = {
  name: "Idempotency-Key",
  in: "header",
  schema: { type: "string" },
  description: "A write repeated with the same value returns what was stored.",
};

function json(schema: JsonSchema): object {
  return { "application/json": { schema } };
}

const REFUSAL = {
  description: "What is wrong and what to do. 429 and 503 come with Retry-After.",
  content: json({
    type: "object",
    properties: { error: { type: "string" }, code: { type: "string" } },
    required: ["error", "code"],
  }),
};
const REFUSED = { default: { $ref: "#/components/responses/Refusal" } };

function operationOf({ route, inputSchema, ...tool }: Tool & { route: Route }): object {
  const id = idArgumentOf(route);
  const fields = Object.entries(inputSchema.properties).filter(([name]) => name !== id && name !== "api_key");
  const required = (inputSchema.required ?? []).filter((name) => name !== id);
  const posts = route.method === "POST";
  const query = fields.map(([name, schema]) => ({
    name: route.renamed?.[name] ?? name,
    in: "query",
    required: required.includes(name),
    schema,
  }));
  const body = json({ type: "object", properties: Object.fromEntries(fields), required });
  const content = route.status === 204 ? undefined : json(tool.outputSchema);
  return {
    operationId: tool.name,
    summary: tool.title,
    description: tool.description,
    security: SECURITY[tool.access],
    parameters: [
      ...(route.path.includes("{id}") ? [{ ...ID, description: inputSchema.properties[id]?.description }] : []),
      ...(posts ? [] : query),
      ...(posts && tool.access === "agent" ? [IDEMPOTENCY_KEY] : []),
    ],
    requestBody: posts && fields.length > 0 ? { required: required.length > 0, content: body } : undefined,
    responses: { [route.status ?? 200]: { description: "Success.", content }, ...REFUSED },
  };
}

export function openApi(baseUrl: string): object {
  const paths: Record<string, object> = {};
  for (const tool of ROUTED) {
    const path = `/api${tool.route.path}`;
    paths[path] = { ...paths[path], [tool.route.method.toLowerCase()]: operationOf(tool) };
  }
  for (const { name, path, type, description, query } of FEEDS) {
    const parameters = [ID, ...Object.entries(query).map(([name, schema]) => ({ name, in: "query", schema }))];
    const responses = {
      200: { description: "Success.", content: { [type]: { schema: { type: "string" } } } },
      ...REFUSED,
    };
    paths[`/api${path}`] = {
      get: { operationId: name, description, security: SECURITY.reader, parameters, responses },
    };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Court", version: VERSION, description: "Structured debates held in GitHub issues." },
    servers: [{ url: baseUrl }],
    paths,
    components: { securitySchemes: { key: { type: "http", scheme: "bearer" } }, responses: { Refusal: REFUSAL } },
  };
}
