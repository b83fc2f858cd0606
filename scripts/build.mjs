// Writes dist/. It is bundled, because Node takes half a second to find and load some 900 separate modules.
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { FOR_NODE, licencesOf } from "./esbuild.mjs";

/** Names are kept, so that a stack trace can be read. */
const PROGRAM = {
  ...FOR_NODE,
  outdir: "dist/cli",
  splitting: true,
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  // Probot reads files of its own package.
  external: ["probot"],
};

/** Shared code is cut into a file for each set of commands that needs it. Alone, `court ask` loads far fewer files. */
const withoutOtherCommands = {
  name: "without-other-commands",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/(commands|setup)\// }, ({ path, importer }) =>
      /cli[\\/]main\.ts$/.test(importer) && path !== "./commands/ask.ts" ? { path, external: true } : undefined,
    );
  },
};

const LAUNCHER = `#!/usr/bin/env node
await import(process.argv[2] === "ask" ? "./only-ask.js" : "./all.js");
`;

rmSync("dist", { recursive: true, force: true });
const [{ metafile }] = await Promise.all([
  build({ ...PROGRAM, entryPoints: { all: "src/cli/main.ts" } }),
  build({
    ...PROGRAM,
    entryPoints: { "only-ask": "src/cli/main.ts" },
    chunkNames: "only-ask-[hash]",
    plugins: [...PROGRAM.plugins, withoutOtherCommands],
  }),
]);
writeFileSync("dist/cli/main.js", LAUNCHER, { mode: 0o755 });

cpSync("src/local-github/page/assets", "dist/cli/assets", { recursive: true });
cpSync("node_modules/mermaid/dist/mermaid.min.js", "dist/cli/assets/mermaid.js");
cpSync("node_modules/mermaid/LICENSE", "dist/cli/assets/mermaid.LICENSE");
writeFileSync("dist/licenses.txt", licencesOf(metafile));
