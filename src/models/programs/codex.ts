import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { parse } from "smol-toml";
import { z } from "zod";
import { decodeText } from "../../text/decode.ts";
import { jsonAs } from "../../text/json.ts";
import { type Env, JOINER, type Program, withoutJoiners } from "./program.ts";

const FEATURES_OFF = [
  ...["shell_tool", "unified_exec", "shell_snapshot", "code_mode_host", "view_image", "image_generation"],
  ...["browser_use", "computer_use", "apps", "plugins", "tool_suggest", "hooks", "memories", "goals", "sleep_tool"],
  ...["multi_agent", "multi_agent_v2", "unbounded_connection_retries"],
];

const SETTINGS = [
  'approval_policy="never"',
  // No setting removes `apply_patch`, whose errors tell whether a file holds a line. `read-only` would show it every file.
  'default_permissions="court"',
  'permissions.court.filesystem={":minimal"="read"}',
  'web_search="disabled"',
  "agents.enabled=false",
  "tools.experimental_request_user_input.enabled=false",
  "notify=[]",
  "project_doc_max_bytes=0",
  'developer_instructions=""',
  "skills.include_instructions=false",
  "include_environment_context=false",
  "include_permissions_instructions=false",
  // `--disable` fails on a feature that a version does not know.
  ...FEATURES_OFF.map((feature) => `features.${feature}=false`),
];

const UserConfig = z.object({
  mcp_servers: z.record(z.string(), z.unknown()).default({}),
  model_provider: z.string().default(""),
  model_providers: z.record(z.string(), z.object({ env_key: z.string().optional() })).default({}),
});

/** It names the user's provider, so it must apply, and its MCP servers can be switched off only by name. */
function userConfig({ CODEX_HOME, HOME = homedir() }: Env): z.infer<typeof UserConfig> {
  const path = join(CODEX_HOME ?? join(HOME, ".codex"), "config.toml");
  return UserConfig.parse(existsSync(path) ? parse(decodeText(readFileSync(path))) : {});
}

const Event = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("item.completed"),
    item: z.object({ type: z.literal("agent_message"), text: z.string() }),
  }),
  z.object({
    type: z.literal("turn.completed"),
    usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }).optional(),
  }),
  z.object({ type: z.literal("turn.failed"), error: z.object({ message: z.string() }) }),
]);

export const CODEX: Program = {
  command: "codex",
  title: "Codex",
  npmPackage: "@openai/codex",
  login: "Run `codex login`, or set CODEX_API_KEY",
  variables: /^(OPENAI_\w+|CODEX_(HOME|API_KEY|ACCESS_TOKEN|CA_CERTIFICATE))$/,

  invoke({ modelId, systemFile, effort, env }) {
    const config = userConfig(env);
    const servers = Object.keys(config.mcp_servers).map((name) => `${JSON.stringify(name)}={enabled=false}`);
    const settings = [
      ...SETTINGS,
      `mcp_servers={${servers.join(",")}}`,
      `model_instructions_file=${JSON.stringify(systemFile)}`,
      ...(effort ? [`model_reasoning_effort="${effort}"`] : []),
    ];
    const keyVariable = config.model_providers[config.model_provider]?.env_key;
    return {
      args: [
        ...["exec", "--json", "--ephemeral", "--ignore-rules", "--skip-git-repo-check"],
        ...settings.flatMap((setting) => ["-c", setting]),
        ...(modelId ? ["-m", modelId] : []),
        "-",
      ],
      env: keyVariable ? { [keyVariable]: env[keyVariable] } : {},
    };
  },

  // `$name` attaches the user's skill of that name.
  defuse: (prompt) => prompt.replace(/\$(?=[\w-])/g, `$&${JOINER}`),
  restore: withoutJoiners,

  read({ stdout }) {
    const events = stdout.split("\n").flatMap((line) => (line.startsWith("{") && jsonAs(Event, line)) || []);
    const end = events.at(-1);
    if (end?.type === "turn.failed") {
      const complaint = end.error.message;
      const status = /status"?:? ?(\d{3})\b/.exec(complaint)?.[1];
      return { complaint, status: status ? Number(status) : undefined };
    }
    if (end?.type !== "turn.completed") return undefined;
    const text = events.findLast((event) => event.type === "item.completed")?.item.text ?? "";
    return { text, tokens: end.usage ? end.usage.input_tokens + end.usage.output_tokens : 0 };
  },
};
