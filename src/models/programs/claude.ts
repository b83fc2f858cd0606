import { z } from "zod";
import { jsonAs } from "../../text/json.ts";
import { type Env, JOINER, lastObject, type Program, variablesLike, withoutJoiners } from "./program.ts";

const Count = z.number().catch(0);

const Result = z.object({
  result: z.string(),
  is_error: z.boolean().optional(),
  api_error_status: z.number().nullish(),
  usage: z
    .object({
      input_tokens: Count,
      cache_creation_input_tokens: Count,
      cache_read_input_tokens: Count,
      output_tokens: Count,
    })
    .optional(),
});
/** With `verbose` in the user's settings, every message is printed, and the result comes last. */
const Printed = z.preprocess((printed) => [printed].flat().at(-1), Result);

/** With an API key, Claude Code does not read ANTHROPIC_WORKSPACE_ID by itself. */
function workspaceHeader({
  ANTHROPIC_API_KEY: key,
  ANTHROPIC_WORKSPACE_ID: id,
  ANTHROPIC_CUSTOM_HEADERS: own = "",
}: Env): Env {
  if (!key || !id || /anthropic-workspace-id/i.test(own)) return {};
  return { ANTHROPIC_CUSTOM_HEADERS: `${own}\nanthropic-workspace-id: ${id}`.trim() };
}

export const CLAUDE: Program = {
  command: "claude",
  title: "Claude Code",
  npmPackage: "@anthropic-ai/claude-code",
  login: "Run `claude auth login`, or set ANTHROPIC_API_KEY",
  variables:
    /^(ANTHROPIC_\w+|CLAUDE_CONFIG_DIR|CLAUDE_CODE_(OAUTH_TOKEN|EFFORT_LEVEL|(USE|SKIP|CLIENT|DISABLE)_\w+)|DISABLE_(TELEMETRY|ERROR_REPORTING))$/,

  invoke: ({ modelId, systemFile, maxOutputTokens, effort, env }) => ({
    args: [
      ...["-p", "--output-format", "json", "--no-session-persistence", "--system-prompt-file", systemFile],
      ...["--safe-mode", "--strict-mcp-config", "--disable-slash-commands"],
      ...["--tools", "", "--permission-mode", "dontAsk"],
      ...(modelId ? ["--model", modelId] : []),
    ],
    env: {
      ...((env.CLAUDE_CODE_USE_BEDROCK || env.CLAUDE_CODE_USE_ANTHROPIC_AWS || env.CLAUDE_CODE_USE_MANTLE) &&
        variablesLike(/^AWS_/, env)),
      ...((env.CLAUDE_CODE_USE_VERTEX || env.CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD) &&
        variablesLike(/^(GOOGLE_(APPLICATION|CLOUD)|CLOUD_ML|VERTEX)_/, env)),
      ...(env.CLAUDE_CODE_USE_FOUNDRY && variablesLike(/^AZURE_(CLIENT|TENANT|FEDERATED|AUTHORITY|CONFIG)_/, env)),
      ...workspaceHeader(env),
      ...(effort && { CLAUDE_CODE_EFFORT_LEVEL: effort }),
      // Even with no tools, `@/any/path` in a prompt attaches that file. `defuse` guards against it too.
      CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
      CLAUDE_CODE_MAX_OUTPUT_TOKENS: maxOutputTokens?.toString(),
      // Court does the waiting.
      CLAUDE_CODE_MAX_RETRIES: "1",
      DISABLE_AUTOUPDATER: "1",
    },
  }),

  defuse: (prompt) => prompt.replace(/(?<!\w)@/g, `${JOINER}@`),
  restore: withoutJoiners,

  read({ stdout }) {
    const printed = jsonAs(Printed, lastObject(stdout));
    if (!printed) return undefined;
    if (printed.is_error) return { complaint: printed.result, status: printed.api_error_status ?? undefined };
    return { text: printed.result, tokens: Object.values(printed.usage ?? {}).reduce((sum, count) => sum + count, 0) };
  },
};
