// Writes dist/. It is bundled, because Node takes half a second to find and load some 900 separate modules.
import { chmodSync, cpSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { FOR_NODE, licencesOf } from "./esbuild.mjs";

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  ...FOR_NODE,
  entryPoints: ["src/cli/main.ts"],
  outdir: "dist/cli",
  splitting: true,
  // Probot reads files of its own package.
  external: ["probot"],
});
chmodSync("dist/cli/main.js", 0o755);

cpSync("src/local-github/page/assets", "dist/cli/assets", { recursive: true });
cpSync("node_modules/mermaid/dist/mermaid.min.js", "dist/cli/assets/mermaid.js");
cpSync("node_modules/mermaid/LICENSE", "dist/cli/assets/mermaid.LICENSE");
writeFileSync("dist/licenses.txt", licencesOf(metafile));
