import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type Files, loadConfig } from "../../config/load.ts";
import { isRefusal } from "../../debate/refusal.ts";
import { isSystemError, SetupError } from "../../env/failure.ts";
import type { EvidenceRules } from "../../evidence/ports.ts";
import type { Git } from "../git.ts";
import { readFileAt } from "../git-code.ts";

const FRESH_MS = 2_000;

/** What a config keeps from models. */
export interface Withholding {
  excluded: string[];
  allowsHistory: boolean;
}

const EVERYTHING: Withholding = { excluded: ["**"], allowsHistory: false };

function onDisk({ folder }: Git): Files {
  return {
    readFile: (path) =>
      readFile(join(folder, path)).then(
        (bytes) => ({ bytes }),
        (error: unknown) =>
          isSystemError(error) && /^ENO(ENT|TDIR)$/.test(error.code ?? "") ? undefined : "forbidden",
      ),
  };
}

/** Throws one line with the fix if the config is broken, since there is then no telling what it excludes. */
async function withholdingIn(files: Files, advice: string): Promise<Withholding> {
  const config = await loadConfig(files);
  if (!isRefusal(config)) return config;
  if (config.refused !== "bad_config") throw new SetupError(".github/court.yml cannot be read. Check its permissions.");
  const { file, line, key, fix } = config;
  throw new SetupError(`${file}${line ? `:${line}` : ""}${key ? `, key ${key}` : ""}: ${fix} ${advice}`.trim());
}

/** All that the configs on disk, at `HEAD` and at `rev` keep back, so that no one of them can lift another's rule. */
export async function readWithholding(git: Git, rev?: string): Promise<Withholding> {
  const at = (commit: string): Files => ({ readFile: (path) => readFileAt(git, commit, path) });
  const all = [await withholdingIn(at("HEAD"), "Then commit the file."), await withholdingIn(onDisk(git), "")];
  if (rev) all.push(await withholdingIn(at(rev), "That is the file at the commit that --rev names."));
  return {
    excluded: [...new Set(all.flatMap(({ excluded }) => excluded))],
    allowsHistory: all.every(({ allowsHistory }) => allowsHistory),
  };
}

/** What the config on disk keeps back, for a process that outlives edits to it. While it is broken, that is everything. */
export function followDisk(git: Git): () => Promise<Withholding> {
  let last: { reading: Promise<Withholding>; until: number } | undefined;
  return () => {
    if (!last || last.until < Date.now()) {
      last = { reading: withholdingIn(onDisk(git), "").catch(() => EVERYTHING), until: Date.now() + FRESH_MS };
    }
    return last.reading;
  };
}

export function alsoWithholding(rules: EvidenceRules, more: () => Promise<Withholding>): EvidenceRules {
  return {
    excluded: async () => [...new Set([...(await rules.excluded()), ...(await more()).excluded])],
    allowsHistory: async () => (await rules.allowsHistory()) && (await more()).allowsHistory,
  };
}
