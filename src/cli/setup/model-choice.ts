import { SetupError } from "../../env/failure.ts";
import { tell } from "../../env/output.ts";
import { PROVIDERS } from "../../models/transport/providers.ts";
import { askLine } from "../terminal/prompt.ts";

interface Agent {
  npmPackage: string;
  /** The variable that holds its login. */
  secret: string;
}

/** The coding agents that a workflow can install, at the versions that Court is tested with. */
const AGENTS: ReadonlyMap<string, Agent> = new Map([
  ["cli/claude", { npmPackage: "@anthropic-ai/claude-code@2.1.358", secret: "CLAUDE_CODE_OAUTH_TOKEN" }],
  ["cli/codex", { npmPackage: "@openai/codex@0.177.3", secret: "CODEX_API_KEY" }],
  ["cli/gemini", { npmPackage: "@google/gemini-cli@0.72.0", secret: "GEMINI_API_KEY" }],
]);

/** It is written into the workflow, where nothing in it may be taken for YAML or an expression. */
const NAME = /^[\w@][\w.:@+-]*(?:\/[\w.:@+-]+)*$/;
const LOOKS_LIKE_KEY = /^(?:sk-|AIza)|[a-z\d]{32}/i;
const MAX_LENGTH = 200;
const CHOICES = `${[...PROVIDERS.keys()].map((name) => `${name}/MODEL`).join(", ")}, ${[...AGENTS.keys()].join(", ")}, or a model of an OpenAI-compatible server`;

export function agentFor(model: string | undefined): Agent | undefined {
  return AGENTS.get(model?.split("/", 2).join("/") ?? "");
}

/** Whether Court knows no provider for it, so that it needs a server's address. */
export function needsUrl(model: string): boolean {
  return !agentFor(model) && !PROVIDERS.has(model.split("/")[0] ?? "");
}

/** It never repeats the text, which may be a misplaced key. */
function faultIn(model: string): string | undefined {
  if (LOOKS_LIKE_KEY.test(model)) return "That looks like a key, which belongs in a secret. Give the model's name.";
  const isIncomplete = PROVIDERS.has(model) || model.endsWith("/MODEL") || (/^cli\b/.test(model) && !agentFor(model));
  if (model.length <= MAX_LENGTH && NAME.test(model) && !isIncomplete) return undefined;
  return `That is not a model's name. Give one of ${CHOICES}, with your provider's id for MODEL.`;
}

export function isModelName(text: string): boolean {
  return faultIn(text) === undefined;
}

export function requireModelName(model: string): void {
  const fault = faultIn(model);
  if (fault) throw new SetupError(`--model is not valid. ${fault}`);
}

/** Undefined with no terminal, or if the person leaves it for later. */
export async function askModel(): Promise<string | undefined> {
  if (!process.stdin.isTTY) return undefined;
  tell(`A hearing needs a model: ${CHOICES}.`);
  for (;;) {
    const model = await askLine("Which model? (Enter to choose later) ");
    const fault = model && faultIn(model);
    if (!fault) return model || undefined;
    tell(fault);
  }
}
