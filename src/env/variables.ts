import { readFileSync, statSync } from "node:fs";
import { parse } from "dotenv";
import { decodeText } from "../text/decode.ts";

export type Variables = Record<string, string | undefined>;

export const ENV_FILE = ".env";

/** An empty variable counts as unset, since hosts and workflows pass one that way. */
export function withoutBlanks(variables: Variables): Variables {
  const trimmed = Object.entries(variables).map(([name, value]) => [name, value?.trim()]);
  return Object.fromEntries(trimmed.filter(([, value]) => value));
}

/** A person's own token, under Court's name for it or under that of `gh`. Empty if there is none. */
export function personalToken({ GITHUB_TOKEN, GH_TOKEN }: Variables): string {
  return GITHUB_TOKEN?.trim() || GH_TOKEN?.trim() || "";
}

export function readEnvFile(path: string = ENV_FILE): Variables {
  // Python projects keep a folder by this name.
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return {};
  return withoutBlanks(parse(decodeText(readFileSync(path))));
}

/** The process's variables over those of `.env`. */
export function loadVariables(): Variables {
  return { ...readEnvFile(), ...withoutBlanks(process.env) };
}
