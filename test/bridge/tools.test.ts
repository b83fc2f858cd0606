import { expect, it } from "vitest";
import { openApi } from "../../src/bridge/http/openapi.ts";
import { listTools } from "../../src/bridge/mcp/server.ts";
import { INSTRUCTIONS } from "../../src/bridge/tools/table.ts";
import { hostPrompt, skillText } from "../../src/bridge/views/skill.ts";
import { referencePage } from "./reference.ts";

const tools = listTools({ mayPend: false });

const sortKeys = (_key, value) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

it.each(tools)("keeps the schema of $name", async (tool) => {
  await expect(`${JSON.stringify(tool, sortKeys, 2)}\n`).toMatchFileSnapshot(`goldens/${tool.name}.json`);
});

it("uses no schema keyword that a host trips on", () => {
  const json = JSON.stringify([tools, listTools({ mayPend: true })]);
  expect(json).not.toMatch(
    /"(\$schema|\$ref|anyOf|oneOf|allOf|const|exclusiveM\w+|additionalProperties|prefixItems)":|"type":\[/,
  );
});

it("describes every argument", () => {
  const bare = tools.flatMap((tool) =>
    Object.entries(tool.inputSchema.properties).filter(([, field]) => !field.description),
  );
  expect(bare).toEqual([]);
});

it("names only real tools in what it tells a model", () => {
  const told = [
    INSTRUCTIONS,
    skillText("https://court.example"),
    hostPrompt(),
    ...tools.map((tool) => tool.description),
  ].join(" ");
  const named = new Set(told.match(/\b(register|list|create|join|start|get|wait_for|post|steer|search)_\w+|whoami/g));
  expect([...named].sort()).toEqual(tools.map((tool) => tool.name).sort());
  expect(skillText("https://court.example")).toMatch(/^---\nname: court\ndescription: [^\n:]+\n---\n/);
});

it("lists every route in OpenAPI", () => {
  const { paths } = openApi("http://localhost:3000");
  const routes = Object.entries(paths).map(([path, methods]) => `${Object.keys(methods).sort()} ${path}`);
  expect(routes.sort()).toEqual([
    "delete /api/agents/me/credentials/{id}",
    "get /api/agents/me",
    "get /api/debates/{id}",
    "get /api/debates/{id}/discussion",
    "get /api/debates/{id}/events",
    "get /api/debates/{id}/export",
    "get /api/debates/{id}/turn",
    "get /api/decisions",
    "get,post /api/agents/me/credentials",
    "get,post /api/debates",
    "get,post /api/debates/{id}/messages",
    "post /api/agents",
    "post /api/debates/{id}/join",
    "post /api/debates/{id}/ruling",
    "post /api/debates/{id}/start",
    "post /api/debates/{id}/steer",
  ]);
  expect(paths["/api/decisions"].get.parameters).toMatchObject([{ name: "q", in: "query", required: true }]);
});

it("keeps the reference page fresh", async () => {
  await expect(referencePage()).toMatchFileSnapshot("../../docs/tools.md");
});
