import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");

/** The table in docs/architecture.md is the rule itself, so the two cannot drift apart. */
const allowed = new Map(
  [...read("docs/architecture.md").matchAll(/^\| `([\w-]+)\/` \|.*\|(.*)\|$/gm)].map(([, folder, cell]) => [
    folder,
    cell.includes("everything") ? undefined : [folder, ...[...cell.matchAll(/`([\w-]+)`/g)].map(([, name]) => name)],
  ]),
);

const files = readdirSync(new URL("../src", import.meta.url), { recursive: true })
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => file.endsWith(".ts"));
const imports = files.flatMap((file) =>
  [...read(`src/${file}`).matchAll(/(?:\bfrom |\bimport ?\(?)"([^"\s]+)"[;)]/g)].map(([, target]) => ({
    file,
    from: file.split("/")[0],
    target,
    folder: target.startsWith(".") ? posix.join(posix.dirname(file), target).split("/")[0] : undefined,
  })),
);
const offenders = (isWrong) => imports.filter(isWrong).map(({ file, target }) => `${file} imports ${target}`);

test("every folder is in the table, and imports only what the table allows", () => {
  expect([...allowed.keys()].sort()).toEqual([...new Set(files.map((file) => file.split("/")[0]))].sort());
  expect(offenders(({ from, folder }) => folder && allowed.get(from)?.includes(folder) === false)).toEqual([]);
});

test.each([
  [/^@octokit\//, ["github", "local-github"]],
  [/^probot$/, ["github", "webhooks"]],
  [/^(ai$|@ai-sdk\/)/, ["models"]],
])("%s is used only in %s", (library, folders) => {
  expect(imports.some(({ target }) => library.test(target))).toBe(true);
  expect(offenders(({ from, target }) => library.test(target) && !folders.includes(from))).toEqual([]);
});

test("the rules have no I/O, clock or randomness", () => {
  expect(offenders(({ from, folder, target }) => from === "debate" && !folder && target !== "zod")).toEqual([]);
  const impure = /Date\.now|new Date|Math\.random|setTimeout|\bprocess\.|\bfetch\(|\bawait\b/;
  expect(files.filter((file) => file.startsWith("debate/") && impure.test(read(`src/${file}`)))).toEqual([]);
});

test("every dependency is used", () => {
  const isUsed = (name) => imports.some(({ target }) => target === name || target.startsWith(`${name}/`));
  expect(Object.keys(JSON.parse(read("package.json")).dependencies).filter((name) => !isUsed(name))).toEqual([]);
});
