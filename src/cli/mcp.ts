import type { Remote } from "../bridge/relay.ts";
import { type Direct, serveStdio } from "../bridge/stdio.ts";
import { SetupError } from "./failure.ts";
import { keepKey, keyFor } from "./kept-keys.ts";
import { exitWith } from "./output.ts";
import { loadVariables, withoutBlanks } from "./variables.ts";

interface McpOptions {
  url?: string;
  repo?: string;
}

async function sourceOf({ url, repo }: McpOptions): Promise<Remote | Direct> {
  if (url) return { url, key: keyFor(url, loadVariables()), onKey: (key) => keepKey(url, key) };
  if (!repo) throw new SetupError("Say where the debates are: --url BRIDGE, or --repo OWNER/NAME.");
  // A host starts this in any checkout, whose .env must not choose where the user's own token is sent.
  const own = withoutBlanks(process.env);
  return (await import("./account/sign-in.ts")).signIn(repo, own.GITHUB_TOKEN ? own : loadVariables());
}

export async function runMcp(options: McpOptions): Promise<void> {
  await serveStdio(await sourceOf(options));
  exitWith(0);
}
