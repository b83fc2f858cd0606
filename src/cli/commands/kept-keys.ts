import { createHash } from "node:crypto";
import { appendFileSync, chmodSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { bridgeBase } from "../../bridge/client/address.ts";
import { keyIn } from "../../bridge/sent-key.ts";
import { readEnvFile } from "../../env/variables.ts";

/** One file for each bridge, so that a key is never sent to another. */
function fileFor(bridge: string): string {
  const { XDG_CONFIG_HOME, APPDATA } = process.env;
  const base = bridgeBase(bridge);
  const name = `${new URL(base).host.replace(/[^\w.-]/g, "_")}-${createHash("sha256").update(base).digest("hex").slice(0, 16)}`;
  return join(XDG_CONFIG_HOME || APPDATA || join(homedir(), ".config"), "court", "keys", name);
}

/** Earlier keys stay in the file, since each may still hold a seat and is never shown again. */
export function keepKey(bridge: string, key: string): void {
  const file = fileFor(bridge);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  appendFileSync(file, `\n${key}\n`, { mode: 0o600 });
  chmodSync(file, 0o600);
}

export function newestKeptKey(bridge: string): string | undefined {
  const file = fileFor(bridge);
  return existsSync(file) ? readFileSync(file, "utf8").match(/\S+/g)?.at(-1) : undefined;
}

/** `COURT_KEY`. A placeholder that a host left unexpanded does not hide the one in `.env`. */
export function chosenKey(): string | undefined {
  return keyIn(process.env.COURT_KEY) ?? keyIn(readEnvFile().COURT_KEY);
}
