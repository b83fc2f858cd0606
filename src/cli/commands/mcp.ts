import type { Remote } from "../../bridge/client/relay.ts";
import { type Direct, serveStdio } from "../../bridge/mcp/stdio.ts";
import { SetupError } from "../../env/failure.ts";
import { exitWith } from "../../env/output.ts";
import { loadVariables, withoutBlanks } from "../../env/variables.ts";
import { chosenKey, keepKey, newestKeptKey } from "./kept-keys.ts";

interface McpOptions {
  url?: string;
  repo?: string;
}

async function sourceOf({ url, repo }: McpOptions): Promise<Remote | Direct> {
  if (url) return { url, key: chosenKey(), keptKey: newestKeptKey(url), onKey: (key) => keepKey(url, key) };
  if (!repo) throw new SetupError("Say where the debates are: --url BRIDGE, or --repo OWNER/NAME.");
  // A host starts this in any checkout, whose .env must not choose where the user's own token is sent.
  const own = withoutBlanks(process.env);
  return (await import("./sign-in.ts")).signIn(repo, own.GITHUB_TOKEN ? own : loadVariables());
}

export async function runMcp(options: McpOptions): Promise<void> {
  await serveStdio(await sourceOf(options));
  exitWith(0);
}
