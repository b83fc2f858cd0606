// Writes action/, which a runner starts as it is. With --check, fails if that would change anything.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { build } from "esbuild";

const { values: options } = parseArgs({
  options: { check: { type: "boolean" }, out: { type: "string", default: "action" } },
});

/** `z` carries zod's messages in some fifty languages, of which Court shows only English. */
const englishOnly = {
  name: "english-only",
  setup(bundler) {
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    }));
  },
};

const { outputFiles, metafile } = await build({
  entryPoints: ["src/action/main.ts"],
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  minify: true,
  lineLimit: 500,
  legalComments: "none",
  preserveSymlinks: true,
  banner: {
    js: `// Made by \`npm run bundle\`. The licences of what it includes are in licenses.txt.
import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);`,
  },
  plugins: [englishOnly],
  metafile: true,
  write: false,
});

function licences() {
  const [{ inputs }] = Object.values(metafile.outputs);
  const folders = Object.keys(inputs).flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const packagesByText = new Map();
  for (const folder of [...new Set(folders)].sort()) {
    const { name, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    const texts = files.sort().map((file) => readFileSync(join(folder, file), "utf8").replaceAll("\r", "").trim());
    const text = texts.join("\n\n") || license;
    packagesByText.set(text, (packagesByText.get(text) ?? new Set()).add(name));
  }
  return [...packagesByText].map(([text, names]) => `== ${[...names].join(", ")} ==\n\n${text}\n`).join("\n");
}

for (const [name, text] of Object.entries({ "index.mjs": outputFiles[0].text, "licenses.txt": licences() })) {
  const path = join(options.out, name);
  if (!options.check) {
    mkdirSync(options.out, { recursive: true });
    writeFileSync(path, text);
  } else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    console.error(`${path} is stale. Run \`npm run bundle\` and commit the result.`);
    process.exitCode = 1;
  }
}
