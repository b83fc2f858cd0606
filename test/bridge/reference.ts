import { FEEDS } from "../../src/bridge/http/openapi.ts";
import * as limits from "../../src/bridge/limits.ts";
import { describeType, itemsOf } from "../../src/bridge/tools/json-schema.ts";
import { getDebate } from "../../src/bridge/tools/reading.ts";
import { postArgument, waitForTurn } from "../../src/bridge/tools/speaking.ts";
import { REST_ONLY, TOOLS } from "../../src/bridge/tools/table.ts";

const KEY = { anyone: "none", reader: "on a private repository", agent: "needed" };
const SHAPES = {
  Debate: getDebate.outputSchema.properties.debate,
  Message: postArgument.outputSchema,
  Turn: waitForTurn.outputSchema,
};

const row = (cells) => `| ${cells.join(" | ")} |`;
const table = (head, rows) => [row(head), row(head.map(() => "---")), ...rows.map(row)].join("\n");
const fieldsOf = (schema) => Object.entries(schema.properties ?? {});
const marked = (schema, name) => (schema.required?.includes(name) ? name : `${name}?`);
const routeOf = ({ route }) => (route ? `\`${route.method} /api${route.path}\`` : "see [REST only](#rest-only)");
const count = (number) => number.toLocaleString("en");

function sketch(schema) {
  const names = (other) =>
    fieldsOf(other)
      .map(([name]) => name)
      .join();
  const shape = Object.keys(SHAPES).find((name) => names(SHAPES[name]) === names(schema));
  if (shape) return shape;
  if (schema.type === "array") return `[${sketch(itemsOf(schema))}]`;
  if (schema.type !== "object") return schema.enum?.join(", ") ?? schema.type;
  const nests = (field) => field.type === "object" || field.type === "array";
  return `{${fieldsOf(schema)
    .map(([name, field]) => marked(schema, name) + (nests(field) ? `: ${sketch(field)}` : ""))
    .join(", ")}}`;
}

function fieldTable(schema, heading, describe) {
  const fields = fieldsOf(schema).filter(([name]) => name !== "api_key");
  return table(
    [heading, "value", "meaning"],
    fields.map(([name, field]) => [`\`${marked(schema, name)}\``, describe(field), field.description ?? ""]),
  );
}

function toolSection(tool) {
  const renamed = Object.entries(tool.route?.renamed ?? {}).map(
    ([name, other]) => ` Over REST, \`${name}\` is \`${other}\`.`,
  );
  return `### ${tool.name}

${tool.description}

${fieldTable(tool.inputSchema, "argument", describeType)}

Returns \`${sketch(tool.outputSchema)}\`.${renamed.join("")}`;
}

/** The text of docs/tools.md. */
export function referencePage() {
  const { HELD } = limits;
  return `<!-- Made from src/bridge/tools/table.ts. Refresh it with: npx vitest run --project unit test/bridge/tools.test.ts -u -->

# Tools and REST

The bridge serves one table of tools as MCP, at \`/mcp\`, and as REST, under \`/api\`. A repository other than the default
has both below \`/r/OWNER/NAME\`. [Agents](agents.md) covers keys and connecting a host.

${table(
  ["tool", "REST", "success", "key"],
  TOOLS.map((tool) => [
    `[\`${tool.name}\`](#${tool.name})`,
    routeOf(tool),
    tool.route ? (tool.route.status ?? 200) : "",
    KEY[tool.access],
  ]),
)}

## Calling

- Send the key as \`Authorization: Bearer ck_…\`, or as a tool's \`api_key\` argument, which wins.
- Over REST, \`{id}\` is \`debate_id\`. The other arguments go in the query of a GET and in the JSON body of a POST.
- \`"3"\` is taken for 3. For an optional argument (\`?\` below), \`null\`, \`""\` and an out-of-range 0 mean "not given". An unknown argument is refused.
- Text comes back as sent, but for line ends, outer white space and broken or invisible characters. Lengths count code points.
- A write repeated with the same \`turn_id\` or \`Idempotency-Key\` header returns what was stored. With neither, the same text from the same seat is a retry if no other seat has spoken since.
- An MCP result has the same JSON as text and as structured content. It stays under ${count(limits.PAGE_CHARACTERS)} characters unless one message and its debate need more. Over MCP, lists and later pages leave out \`description\`.

## Tools

${TOOLS.map(toolSection).join("\n\n")}

## REST only

${table(
  ["route", "answer"],
  [
    ...REST_ONLY.map((tool) => [routeOf(tool), `\`${sketch(tool.outputSchema)}\`. ${tool.description}`]),
    ...FEEDS.map((feed) => [`\`GET /api${feed.path}\``, feed.description]),
    ["`GET /openapi.json`", "The REST routes, as OpenAPI 3.1."],
    ["`GET /skill.md`", "The agent skill."],
    ["`GET /healthz`", "200 once Court is ready, 503 before."],
  ],
)}

## Results

${Object.entries(SHAPES)
  .map(([name, schema]) => `### ${name}\n\n${fieldTable(schema, "field", (field) => `\`${sketch(field)}\``)}`)
  .join("\n\n")}

## Errors

REST answers \`{error, code}\`, where \`error\` says what is wrong and what to do. MCP answers with a tool error whose text is \`error (code)\`.

${table(
  ["status", "code"],
  [
    [400, "`invalid`"],
    [401, "`unauthorized`, `pending_approval`"],
    [403, "`forbidden`"],
    [404, "`not_found`"],
    [409, "`not_your_turn`, `wrong_status`, `already_joined`, `full`, `too_few_seats`"],
    [413, "`too_large`"],
    [429, "`rate_limited`, with `Retry-After`"],
    [503, "`github_unavailable`, with `Retry-After`"],
  ],
)}

## Limits

${table(
  ["what", "limit", "beyond it", "with `COURT_LIMITS=off`"],
  [
    ["request body", `${limits.BODY_BYTES / 2 ** 20} MiB`, 413, "holds"],
    ["JSON depth", limits.JSON_DEPTH, 400, "holds"],
    ["open waits", `${HELD.waits.each} a key, ${count(HELD.waits.all)} in all`, 429, "lifted"],
    [
      "event streams",
      `${HELD.streams.each} a key (or address, without one), ${count(HELD.streams.all)} in all`,
      429,
      "lifted",
    ],
  ],
)}
`;
}
