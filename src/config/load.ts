import type { Refusal } from "../debate/refusal.ts";
import { DEFAULT_CONFIG, parseConfig, type RepoConfig } from "./parse.ts";
import { TOO_LARGE } from "./yaml.ts";

export const CONFIG_PATHS = [".github/court.yml", ".github/court.yaml"] as const;

export interface Files {
  readFile(path: string): Promise<{ bytes: Uint8Array } | "too_large" | "forbidden" | undefined>;
}

export async function loadConfig(files: Files): Promise<RepoConfig | Refusal> {
  for (const file of CONFIG_PATHS) {
    const found = await files.readFile(file);
    if (found === "forbidden") return { refused: "github_forbids", because: "config" };
    if (found === "too_large") return { refused: "bad_config", file, ...TOO_LARGE };
    if (found) return parseConfig(file, found.bytes);
  }
  return DEFAULT_CONFIG;
}
