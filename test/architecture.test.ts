import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { ARGUED_FORMATS, FORMATS } from "../src/debate/formats.ts";

const MAX_FILES_IN_FOLDER = 20;
const MAX_HEARING_TESTS = 12;

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");

/** The table in docs/architecture.md is the rule itself, so the two cannot drift apart. */
const allowed = new Map(
  [...read("docs/architecture.md").matchAll(/^\| `([\w/-]+)\/` \|.*\|(.*)\|$/gm)].map(([, folder, cell]) => [
    folder,
    cell.includes("everything") ? undefined : [...cell.matchAll(/`([\w/-]+)`/g)].map(([, name]) => name),
  ]),
);
const isIn = (folder, path) => path.startsWith(`${folder}/`);
/** The most specific row that holds the file. */
const rowOf = (file) =>
  [...allowed.keys()].filter((folder) => isIn(folder, file)).sort((a, b) => b.length - a.length)[0];

const files = readdirSync(new URL("../src", import.meta.url), { recursive: true })
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => file.endsWith(".ts"));
const imports = files.flatMap((file) =>
  [...read(`src/${file}`).matchAll(/(?:\bfrom |\bimport ?\(?)"([^"\s]+)"[;)]/g)].map(([, target]) => ({
    file,
    target,
    path: target.startsWith(".") ? posix.join(posix.dirname(file), target) : undefined,
  })),
);
const offenders = (isWrong) => imports.filter(isWrong).map(({ file, target }) => `${file} imports ${target}`);

/** One circle for each import that closes one, as the files around it. */
function findCircles(edges) {
  const circles = [];
  const cleared = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(" → "));
    if (trail.includes(file) || cleared.has(file)) return;
    for (const { path } of edges.filter((edge) => edge.file === file && edge.path)) visit(path, [...trail, file]);
    cleared.add(file);
  };
  for (const { file } of edges) visit(file, []);
  return circles;
}

test("every folder is in the table, and imports only what the table allows", () => {
  expect([...new Set(files.map(rowOf))].sort()).toEqual([...allowed.keys()].sort());
  const mayImport = (row, path) => rowOf(path) === row || (allowed.get(row)?.some((each) => isIn(each, path)) ?? true);
  expect(offenders(({ file, path }) => path && !mayImport(rowOf(file), path))).toEqual([]);
});

test("no file is in a circle of imports, type imports included", () => {
  expect(findCircles(imports)).toEqual([]);
  const { file, path } = imports.find((edge) => edge.path);
  expect(findCircles([...imports, { file: path, path: file }])).not.toEqual([]);
});

test(`no folder holds more than ${MAX_FILES_IN_FOLDER} files`, () => {
  const folders = files.map(posix.dirname);
  const isCrowded = (folder) => folders.filter((other) => other === folder).length > MAX_FILES_IN_FOLDER;
  expect([...new Set(folders)].filter(isCrowded)).toEqual([]);
});

test("only the table of decision methods compares a debate's mode", () => {
  expect(files.filter((file) => /\.mode [!=]==|[!=]== "hybrid"/.test(read(`src/${file}`)))).toEqual([]);
});

/** The fields of a format or of its rounds in which the hearing alone differs. Reading one is as good as asking its name. */
function hearingOnlyFields() {
  const others = ARGUED_FORMATS.filter((name) => name !== "hearing").map((name) => FORMATS[name]);
  const setApart = (own, rest) =>
    Object.keys(own).filter((key) => rest.every((each) => each[key] === rest[0][key]) && own[key] !== rest[0][key]);
  const theirRounds = others.flatMap(({ rounds }) => rounds);
  return [...setApart(FORMATS.hearing, others), ...setApart(FORMATS.hearing.rounds[0], theirRounds)];
}

/** Each comparison with the hearing's name or method, and each use of such a field but to pick a table's row. */
function hearingTestsIn(source) {
  const fields = hearingOnlyFields().join("|");
  const name = '"(?:hearing|backing)"';
  const byName = [`(?:[!=]== |case |includes\\()${name}`, `${name} [!=]==`, "FORMATS\\.hearing\\b"];
  const byField = [`\\.(?:${fields})\\b(?!\\]| \\?\\?)`, `[{,] (?:${fields})(?:[,:][^{}\\n]*)? \\}(?: =|:)`];
  return source.match(new RegExp([...byName, ...byField].join("|"), "g")) ?? [];
}

test(`whether a debate is a hearing is tested in at most ${MAX_HEARING_TESTS} places`, () => {
  const places = files.flatMap((file) => hearingTestsIn(read(`src/${file}`)).map((found) => `${file}: ${found}`));
  expect(places.length, places.join("\n")).toBeLessThanOrEqual(MAX_HEARING_TESTS);
});

test.each([
  ['settings.format !== "hearing"', 1],
  ['case "hearing":', 1],
  ['methodNameOf(snapshot) === "backing"', 1],
  ['formatOf(snapshot).seatKind === "option"', 1],
  ["if (formatOf(snapshot).methodKind)", 1],
  ["const { fixed, layoutKind } = formatOf(snapshot);", 1],
  ["roundOf(format, 1).together", 1],
  ["LAYOUTS[formatOf(snapshot).layoutKind]", 0],
  ["formatOf(snapshot).fixed", 0],
])("%s counts as %i of those places", (source, count) => {
  expect(hearingTestsIn(source)).toHaveLength(count);
});

test.each([
  [/^@octokit\//, ["github", "local-github"]],
  [/^probot$/, ["github", "server"]],
  [/^(ai$|@ai-sdk\/)/, ["models/transport"]],
])("%s is used only in %s", (library, folders) => {
  expect(imports.some(({ target }) => library.test(target))).toBe(true);
  expect(offenders(({ file, target }) => library.test(target) && !folders.some((each) => isIn(each, file)))).toEqual(
    [],
  );
});

test("the rules have no I/O, clock or randomness", () => {
  expect(offenders(({ file, path, target }) => isIn("debate", file) && !path && target !== "zod")).toEqual([]);
  const impure = /Date\.now|new Date|Math\.random|setTimeout|\bprocess\.|\bfetch\(|\bawait\b/;
  expect(files.filter((file) => isIn("debate", file) && impure.test(read(`src/${file}`)))).toEqual([]);
});

test("every dependency is used", () => {
  const isUsed = (name) => imports.some(({ target }) => target === name || target.startsWith(`${name}/`));
  expect(Object.keys(JSON.parse(read("package.json")).dependencies).filter((name) => !isUsed(name))).toEqual([]);
});
