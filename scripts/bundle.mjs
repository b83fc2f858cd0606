// Writes action/, which a runner starts as it is. With --check, fails if that would change anything.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { FOR_NODE, licencesOf } from "./esbuild.mjs";

const { values: options } = parseArgs({
  options: { check: { type: "boolean" }, out: { type: "string", default: "action" } },
});

const { outputFiles, metafile } = await build({
  ...FOR_NODE,
  entryPoints: ["src/action/main.ts"],
  minify: true,
  lineLimit: 500,
  write: false,
});

for (const [name, text] of Object.entries({ "index.mjs": outputFiles[0].text, "licenses.txt": licencesOf(metafile) })) {
  const path = join(options.out, name);
  if (!options.check) {
    mkdirSync(options.out, { recursive: true });
    writeFileSync(path, text);
  } else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    console.error(`${path} is stale. Run \`npm run bundle\` and commit the result.`);
    process.exitCode = 1;
  }
}
