import { randomUUID } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build, type Plugin } from "esbuild";
import type { Mutation } from "./mutations.ts";
import type { simulate } from "./simulate.ts";

export type Simulate = typeof simulate;

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const CACHED_RECORDS = join(ROOT, "test/simulation/cached-records.ts");

function mutated({ file, find, replace, without }: Mutation): string {
  const parts = readFileSync(join(ROOT, file), "utf8").split(find);
  if (parts.length === 2) return parts.join(replace);
  throw new Error(`The mutation without ${without} no longer applies: ${file} must hold exactly one \`${find}\``);
}

/** Bundles the simulation with the real clerk and store, stand-ins for models and Octokit, and at most one rule taken out. */
export async function loadSimulation(mutation?: Mutation): Promise<Simulate> {
  const change = mutation && { path: join(ROOT, mutation.file), contents: mutated(mutation) };
  const substitutions: Plugin = {
    name: "substitutions",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /\/models\/house\.ts$/ }, () => ({ path: join(ROOT, "test/simulation/scripted-house.ts") }));
      onResolve({ filter: /^(@octokit\/rest|probot)$/ }, () => ({ path: join(ROOT, "test/simulation/octokit.ts") }));
      onResolve({ filter: /(^\.|\/store)\/record\.ts$/ }, ({ importer, path }) =>
        importer !== CACHED_RECORDS && join(importer, "..", path) === join(ROOT, "src/store/record.ts")
          ? { path: CACHED_RECORDS }
          : undefined,
      );
      onLoad({ filter: /\.ts$/ }, ({ path }) =>
        path === change?.path ? { contents: change.contents, loader: "ts" } : undefined,
      );
    },
  };
  // Under node_modules the bundle finds its packages, and Vitest leaves it to Node. `.cache` may link elsewhere.
  const outfile = join(ROOT, "node_modules", `.simulation-${randomUUID()}.mjs`);
  await build({
    entryPoints: [join(ROOT, "test/simulation/simulate.ts")],
    outfile,
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    target: "node20",
    logLevel: "error",
    plugins: [substitutions],
  });
  try {
    return (await import(pathToFileURL(outfile).href)).simulate;
  } finally {
    rmSync(outfile);
  }
}
