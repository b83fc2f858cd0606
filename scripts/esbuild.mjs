// What the `court` program and the Action have in common as bundles.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** `z` carries zod's messages in some fifty languages, of which Court shows only English. */
const englishOnly = {
  name: "english-only",
  setup(bundler) {
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    }));
  },
};

export const FOR_NODE = {
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  legalComments: "none",
  preserveSymlinks: true,
  banner: {
    js: `// Made by esbuild. The licences of what it includes are in licenses.txt.
import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);`,
  },
  plugins: [englishOnly],
  metafile: true,
};

export function licencesOf(metafile) {
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  const folders = inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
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
