import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { times } from "../row.ts";

const WORDS = "order queue retry client cache token stream parse render store index batch event worker limit".split(
  " ",
);

/** Code-like files of about 5 kB, the same for every run. One in a thousand holds `reconcileLedger`. */
export function generateFiles(count: number): Record<string, string> {
  let state = 1;
  const random = (limit: number) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
  const word = () => WORDS[random(WORDS.length)];
  const name = () => `${word()}_${word()}${random(1_000)}`;
  const shapes = [
    () => `import { ${name()} } from "../${word()}/${word()}.ts";`,
    () => `  const ${name()} = await ${name()}(${word()}, ${random(10_000)});`,
    () => `  if (${name()} > ${random(100)}) return ${name()};`,
    () => `// The ${word()} keeps its ${word()} until the ${word()} has a ${word()}.`,
  ];
  const file = (index: number) => {
    const lines = times(95, () => shapes[random(shapes.length)]());
    if (index % 1_000 === 500) lines[40] = "export function reconcileLedger(entries) {";
    return [`${index % 5 ? "src" : "test"}/m${index % 97}/${word()}${index}.ts`, lines.join("\n")];
  };
  return Object.fromEntries(times(count, file));
}

/** Decision records of about 2.5 kB in `adr`. Each has a word of its own in its title, such as `widget7x`. */
export function generateRecords(count: number): Record<string, string> {
  const prose = (seed: number) => times(200, (at) => WORDS[(seed + at * at) % WORDS.length]).join(" ");
  const record = (index: number) => [
    `adr/${String(index).padStart(4, "0")}-widget.md`,
    `# Adopt widget${index}x\n\n## Status\n\nAccepted\n\n## Context\n\n${prose(index)}\n\n## Decision\n\n${prose(index + 1)}\n`,
  ];
  return Object.fromEntries(times(count, record));
}

/** A bare repository with the files as its one commit, packed as a clone would be. */
export function gitRepoOf(files: Record<string, string>): string {
  const folder = mkdtempSync(join(tmpdir(), "court-bench-"));
  const changes = Object.entries(files).map(([path, text]) => `M 644 inline ${path}\ndata ${text.length}\n${text}\n`);
  const heading = "commit refs/heads/main\ncommitter Bench <bench@example.com> 0 +0000\ndata 0\n";
  const input = Buffer.concat([heading, ...changes].map((text) => Buffer.from(text)));
  execFileSync("git", ["init", "--quiet", "--bare", folder]);
  execFileSync("git", ["-C", folder, "fast-import", "--quiet"], { input });
  return folder;
}
