import { existsSync } from "node:fs";
import { devNull, homedir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { jsonAs } from "../../text/json.ts";
import { type Env, lastObject, type Program } from "./program.ts";

const NO_TOOLS = '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n';

/** A workspace's settings win over the user's. */
const SETTINGS = {
  hooksConfig: { enabled: false },
  skills: { enabled: false },
  ide: { enabled: false },
  tools: { sandbox: false, discoveryCommand: "" },
  experimental: { enableAgents: false, autoMemory: false },
  context: { includeDirectoryTree: false, loadMemoryFromIncludeDirectories: false },
  // Court does the waiting.
  general: { maxAttempts: 1, enableAutoUpdate: false },
};

const Answer = z.object({
  response: z.string(),
  stats: z
    .object({ models: z.record(z.string(), z.object({ tokens: z.object({ total: z.number() }) })) })
    .optional()
    .catch(undefined),
});
const Failure = z.object({ error: z.object({ message: z.string(), code: z.number().catch(0) }) });

/** It loads the nearest `.env` above its folder, where any user of the machine may have put one. So one is nearer. */
function ownEnvFile({ HOME = homedir(), GEMINI_CLI_HOME = HOME }: Env): string {
  return [".gemini/.env", ".env"].map((path) => join(GEMINI_CLI_HOME, path)).find(existsSync) ?? devNull;
}

export const GEMINI: Program = {
  command: "gemini",
  title: "Gemini CLI",
  npmPackage: "@google/gemini-cli",
  login: "Run `gemini` and sign in with a paid licence, or set GEMINI_API_KEY",
  variables:
    /^(GEMINI_(API_KEY|MODEL|CLI_HOME)|GOOGLE_(API_KEY|APPLICATION_CREDENTIALS|(CLOUD|GENAI|GEMINI|VERTEX)_\w+))$/,

  invoke: ({ modelId, systemFile, env }) => ({
    args: [
      ...["-o", "json", "--policy", ".gemini/no-tools.toml", "--approval-mode", "default"],
      ...["-e", "none", "--allowed-mcp-server-names", "court-allows-none"],
      ...(modelId ? ["-m", modelId] : []),
    ],
    env: {
      GEMINI_SYSTEM_MD: systemFile,
      // The folder holds only what Court wrote.
      GEMINI_CLI_TRUST_WORKSPACE: "true",
      GEMINI_CLI_NO_RELAUNCH: "true",
      // Logged out, it would open a browser and wait.
      NO_BROWSER: "true",
    },
    files: { ".gemini/no-tools.toml": NO_TOOLS, ".gemini/settings.json": JSON.stringify(SETTINGS) },
    links: { ".gemini/.env": ownEnvFile(env) },
  }),

  // `@path` attaches a file, from any folder that the user's settings include.
  defuse: (prompt) => prompt.replaceAll("@", "\\@"),
  restore: (answer) => answer.replace(/\\{1,2}@/g, "@"),

  read({ stdout, stderr }) {
    const { error } = jsonAs(Failure, lastObject(stdout)) ?? jsonAs(Failure, lastObject(stderr)) ?? {};
    if (error) return { complaint: error.message, status: error.code >= 400 ? error.code : undefined };
    const answer = jsonAs(Answer, lastObject(stdout));
    const models = Object.values(answer?.stats?.models ?? {});
    return answer && { text: answer.response, tokens: models.reduce((sum, { tokens }) => sum + tokens.total, 0) };
  },
};
