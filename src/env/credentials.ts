import { createPrivateKey } from "node:crypto";
import { readFileSync } from "node:fs";
import { getPrivateKey } from "@probot/get-private-key";
import { decodeText } from "../text/decode.ts";
import { SetupError } from "./failure.ts";
import type { Variables } from "./variables.ts";

export interface AppCredentials {
  appId: number;
  privateKey: string;
  /** Only `serve` needs it. */
  webhookSecret?: string;
}

export type Credentials = AppCredentials | { token: string };

function readKeyFile(path: string): string {
  try {
    return decodeText(readFileSync(path));
  } catch {
    throw new SetupError("PRIVATE_KEY_PATH names a file that cannot be read. Point it at the App's .pem file.");
  }
}

/** Takes a PEM as it is, with `\n` escapes, with its line breaks turned into spaces, or in base64. */
function readPrivateKey({ PRIVATE_KEY, PRIVATE_KEY_PATH }: Variables): string {
  const given = PRIVATE_KEY ?? (PRIVATE_KEY_PATH && readKeyFile(PRIVATE_KEY_PATH));
  if (given === undefined) {
    throw new SetupError(
      "APP_ID is set but PRIVATE_KEY is not. Set PRIVATE_KEY, or PRIVATE_KEY_PATH to the .pem file.",
    );
  }
  // The library takes neither the quotes that Docker keeps nor base64 that is wrapped.
  const bare = given.replace(/["']|\\r/g, "").trim();
  try {
    // Given nothing, it would take any .pem file in the working directory.
    const pem =
      bare && (getPrivateKey({ env: { PRIVATE_KEY: bare.includes("-----") ? bare : bare.replace(/\s/g, "") } }) ?? "");
    return createPrivateKey(pem).export({ type: "pkcs8", format: "pem" }).toString();
  } catch {
    const name = PRIVATE_KEY ? "PRIVATE_KEY" : "PRIVATE_KEY_PATH";
    throw new SetupError(`${name} is not a private key. Use the whole .pem file from the App's settings page.`);
  }
}

export function readCredentials(variables: Variables): Credentials {
  const { APP_ID, GITHUB_TOKEN: token, WEBHOOK_SECRET: webhookSecret } = variables;
  if (!APP_ID && token) return { token };
  if (!APP_ID) {
    throw new SetupError(
      "No credentials. Set APP_ID, PRIVATE_KEY and WEBHOOK_SECRET (`court init --app` makes them), or GITHUB_TOKEN and COURT_REPO.",
    );
  }
  if (!/^\d+$/.test(APP_ID))
    throw new SetupError("APP_ID is not valid. Set it to the number on the App's settings page.");
  return { appId: Number(APP_ID), privateKey: readPrivateKey(variables), webhookSecret };
}
