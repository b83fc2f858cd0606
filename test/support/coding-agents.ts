import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";

const PACKAGES = [
  "@anthropic-ai/claude-code@2.1.358",
  "@openai/codex@0.177.3",
  "@google/gemini-cli@0.72.0",
  "opencode-ai@1.19.5",
];
const INSTALL_MS = 240_000;
const CACHE = fileURLToPath(new URL("../../node_modules/.cache/", import.meta.url));
const FOLDER = join(CACHE, `coding-agents-${PACKAGES.map((name) => name.split("@").at(-1)).join("-")}`);

/** Those that Court runs as models. opencode is only a host. */
export const AGENTS = ["claude", "codex", "gemini"];

async function install() {
  const folder = mkdtempSync(`${FOLDER}.`);
  const options = { cwd: folder, timeout: INSTALL_MS, killSignal: "SIGKILL" as const };
  try {
    const flags = ["--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund"];
    await promisify(execFile)("npm", ["install", ...flags, ...PACKAGES], options);
    // The two install scripts that are needed link a binary into place. opencode's also runs it.
    for (const script of ["@anthropic-ai/claude-code/install.cjs", "opencode-ai/postinstall.mjs"]) {
      await promisify(execFile)(process.execPath, [`node_modules/${script}`], { ...options, env: { HOME: folder } });
    }
    // They start with `env node`, and Node's own folder may hold this machine's coding agents.
    symlinkSync(process.execPath, join(folder, "node_modules/.bin/node"));
    renameSync(folder, FOLDER);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * Installs the four real programs (1.2 GB) under `node_modules/.cache`, unless they are there, and returns a folder
 * with nothing but them and `node`. Test files that ask at once share one install. Call it in `beforeAll`.
 */
export async function installAgents() {
  // The workers of one run share a parent, so a lock that a killed run left behind holds nobody up.
  const lock = `${FOLDER}.lock-${process.ppid}`;
  if (!existsSync(FOLDER) && mkdirSync(lock, { recursive: true })) {
    await install().finally(() => rmSync(lock, { recursive: true }));
  }
  for (const start = Date.now(); !existsSync(FOLDER); await new Promise((resolve) => setTimeout(resolve, 200))) {
    const isOver = !existsSync(lock) || Date.now() - start > INSTALL_MS;
    if (isOver && !existsSync(FOLDER)) throw new Error("The coding agents could not be installed.");
  }
  return join(FOLDER, "node_modules/.bin");
}

/**
 * The whole environment for running the programs in `bin` against the wire model at `url`: dummy keys, and a new
 * `HOME` that holds only their settings. `more` adds `codex` lines, `gemini` settings and `files` by path.
 */
export function agentEnvironment(bin, url, more = {}) {
  const home = mkdtempSync(join(tmpdir(), "court-agents-home-"));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  const files = {
    ".codex/config.toml": [
      'model_provider = "loop"',
      "check_for_update_on_startup = false",
      "analytics.enabled = false",
      `model_providers.loop = { name = "loop", base_url = "${url}/v1", env_key = "LOOP_KEY", wire_api = "responses", stream_max_retries = 0 }`,
      ...(more.codex ?? []),
    ].join("\n"),
    ".gemini/settings.json": JSON.stringify({
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      // With no model named, it first asks a routing model.
      model: { name: "gemini-3.1-pro-preview" },
      ...more.gemini,
    }),
    ...more.files,
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text.replaceAll("$HOME", home));
  }
  return {
    PATH: bin,
    HOME: home,
    // Whatever is meant for another host ends at the wire model, which does not pass it on.
    HTTPS_PROXY: url,
    NO_PROXY: "127.0.0.1",
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "dummy",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    LOOP_KEY: "dummy",
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_API_KEY: "dummy",
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    OPENCODE_CONFIG_CONTENT: JSON.stringify({
      model: "anthropic/scripted",
      small_model: "anthropic/scripted",
      provider: { anthropic: { options: { baseURL: `${url}/v1` }, models: { scripted: {} } } },
    }),
  };
}
