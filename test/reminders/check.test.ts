import { structuredPatch } from "diff";
import { describe, expect, it } from "vitest";
import { Revision } from "../../src/evidence/code/revision.ts";
import { BaseReader } from "../../src/reminders/base.ts";
import { checkChange } from "../../src/reminders/check.ts";
import { renderReminder } from "../../src/reminders/comment.ts";
import { Files } from "../../src/reminders/files.ts";
import { en } from "../../src/render/languages/en.ts";
import { formatPlace } from "../../src/text/place.ts";

const HOME = "https://github.com/acme/shop";
const THEN = "a".repeat(40);
const PATH = "src/net/server.js";
const filler = (name, count = 8) => Array.from({ length: count }, (_, n) => `const ${name}${n} = ${n};\n`).join("");
const CITED = 'if (host === "localhost") {\n  listen(secondAddress);\n  log.debug("second listener");\n}\n';
const [TOP, BOTTOM] = [filler("top"), filler("bottom")];
const SERVER = TOP + CITED + BOTTOM;
const LINK = `${HOME}/blob/${THEN}/${PATH}#L9-L12`;

const record = (body, status = "Accepted", title = "Keep the second listener") =>
  `# ${title}\n\n## Status\n\n${status}\n\n## Decision\n\n${body}\n`;
const debate = (more = {}) => ({
  number: 7,
  url: `${HOME}/issues/7`,
  question: "One listener or two?",
  text: "Keep both.",
  anchors: [{ path: PATH, commit: THEN, lines: [9, 12] }],
  runs: [],
  isSuperseded: false,
  ...more,
});

function patchOf(before = "", after = "") {
  const range = (start, count) => `${count === 0 ? start - 1 : start},${count}`;
  return structuredPatch("", "", before, after, "", "", { context: 3 })
    .hunks.flatMap((hunk) => [
      `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
      ...hunk.lines,
    ])
    .join("\n");
}

/** `base` is what has changed since the citation, and `change` what the pull request does. Undefined removes a file. */
async function check({ base = {}, change, renamed = {}, records = undefined, debates = [], log = [], ...more }) {
  const then = { [PATH]: SERVER, "src/net/other.js": filler("other"), "package.json": "{}\n", ...more.cited };
  const filed = records ?? (debates.length > 0 ? {} : { "0001-keep.md": record(`See [the listener](${LINK}).`) });
  const now = { ...then, ...base };
  for (const [name, text] of Object.entries(filed)) now[`docs/adr/${name}`] = text;
  const commits = { [THEN]: then, base: now, head: { ...now, ...change } };
  const present = Object.keys(now).filter((path) => now[path] !== undefined);
  const blob = (path) => Buffer.from(now[path]);
  const source = {
    tree: async () => ({ entries: present.map((path) => ({ path, kind: "file", sha: path, size: 1 })) }),
    blob: async (sha) => blob(sha),
    many: {
      async *blobs(shas) {
        yield shas.map(blob);
      },
    },
  };
  const revision = new Revision("base", source, { isWithheld: () => false, isOutage: () => false, onGrowth() {} });
  await revision.readTree();
  const history = {
    async *log({ path }) {
      yield* log.flatMap((changed, index) => (changed.startsWith(path) ? { sha: String(index) } : []));
    },
  };
  const reader = new BaseReader({ at: async () => history }, (home) => home === HOME);
  const changes = Object.keys(change).map((filename) => ({
    filename,
    previous_filename: renamed[filename],
    patch: more.noPatch ? undefined : patchOf(now[renamed[filename] ?? filename], change[filename]) || undefined,
  }));
  const { reminders, notes } = await checkChange({
    base: await reader.read({ revision, urlOf: (path) => `${HOME}/blob/main/${path}` }, "docs/adr"),
    files: new Files(async (commit, path) => commits[commit]?.[path]),
    allowance: { all: 80, spare: 8 },
    ...{ debates, changes, head: "head", pull: 30 },
  });
  const places = reminders.flatMap(({ touched }) =>
    touched.flatMap(({ path, lines }) => (lines.length > 0 ? lines.map((range) => formatPlace(path, range)) : path)),
  );
  return { reminders, notes, places };
}

const edited = (text) => text.replace("secondAddress", "firstAddress");
const indented = (text) => text.replace(/^(?=.)/gm, "\t");
const EDIT = { [PATH]: edited(SERVER) };

describe("cited lines", () => {
  it.each([
    ["one is rewritten", { change: EDIT }, `${PATH}:10`],
    ["all are removed", { change: { [PATH]: TOP + BOTTOM } }, `${PATH}:9-12`],
    ["they are commented out", { change: { [PATH]: TOP + CITED.replace(/^(?=.)/gm, "// ") + BOTTOM } }, `${PATH}:9-12`],
    [
      "a line is put among them",
      { change: { [PATH]: SERVER.replace("  listen", "  return;\n  listen") } },
      `${PATH}:9-10`,
    ],
    ["their file is removed", { change: { [PATH]: undefined } }, `${PATH}:9-12`],
    ["their file is removed, with no patch", { change: { [PATH]: undefined }, noPatch: true }, `${PATH}:9-12`],
    [
      "their file is renamed and edited",
      { change: { "a.js": edited(SERVER) }, renamed: { "a.js": PATH } },
      `${PATH}:10`,
    ],
    [
      "they had moved down",
      { base: { [PATH]: filler("new") + SERVER }, change: { [PATH]: filler("new") + edited(SERVER) } },
      `${PATH}:18`,
    ],
    [
      "they had been indented",
      { base: { [PATH]: indented(SERVER) }, change: { [PATH]: indented(edited(SERVER)) } },
      `${PATH}:10`,
    ],
    [
      "one had been rewritten",
      { base: EDIT, change: { [PATH]: edited(SERVER).replace("debug", "warn") } },
      `${PATH}:11`,
    ],
    [
      "their file had been renamed",
      { base: { [PATH]: undefined, "a.js": SERVER }, change: { "a.js": edited(SERVER) } },
      "a.js:10",
    ],
    [
      "they had moved to another file",
      { base: { [PATH]: TOP + BOTTOM, "a.js": CITED }, change: { "a.js": edited(CITED) } },
      "a.js:2",
    ],
    [
      "the file has CRLF",
      {
        base: { [PATH]: SERVER.replaceAll("\n", "\r\n") },
        change: { [PATH]: edited(SERVER).replaceAll("\n", "\r\n") },
      },
      `${PATH}:10`,
    ],
  ])("are touched when %s", async (_, scene, place) => {
    expect(await check(scene)).toMatchObject({ places: [place], notes: [] });
  });

  it.each([
    ["the lines beside them change", { change: { [PATH]: SERVER.replace("top7", "x").replace("bottom0", "y") } }],
    ["lines are added above and below", { change: { [PATH]: `${TOP}above();\n${CITED}below();\n${BOTTOM}` } }],
    ["they move within the file", { change: { [PATH]: TOP + BOTTOM + CITED } }],
    ["they move to another file", { change: { [PATH]: TOP + BOTTOM, "src/net/second.js": indented(CITED) } }],
    ["they are indented anew", { change: { [PATH]: `${TOP}try {\n${indented(CITED)}} finally {}\n${BOTTOM}` } }],
    ["a blank line is put among them", { change: { [PATH]: SERVER.replace("  listen", "\n  listen") } }],
    ["the line ends change", { change: { [PATH]: SERVER.replaceAll("\n", "\r\n") } }],
    ["their file is renamed", { change: { "a.js": SERVER }, renamed: { "a.js": PATH } }],
    ["a copy in another file changes", { base: { "a.js": CITED }, change: { "a.js": edited(CITED) } }],
    ["a copy in their file changes", { cited: { [PATH]: SERVER + CITED }, change: { [PATH]: SERVER + edited(CITED) } }],
    ["other lines now have their numbers", { base: { [PATH]: TOP + BOTTOM }, change: { [PATH]: TOP } }],
  ])("are not touched when %s", async (_, scene) => {
    expect(await check(scene)).toMatchObject({ reminders: [], notes: [] });
  });

  it("are checked as far as they can be, and the rest is named", async () => {
    const records = {
      "0001-keep.md": record(LINK),
      "0002-gone.md": record(LINK.replace(THEN, "b".repeat(40))),
      "0003-broken.md": "\0\0\0",
    };
    const { reminders, notes } = await check({ records, change: EDIT });
    expect(reminders.map(({ path }) => path)).toEqual(["docs/adr/0001-keep.md"]);
    expect(notes).toEqual([
      expect.stringContaining("0003-broken.md"),
      expect.stringContaining(`${PATH}:9-12 could not be read at bbbbbbb`),
    ]);
    expect((await check({ change: EDIT, noPatch: true })).notes).toEqual([expect.stringContaining("has no patch")]);
  });
});

describe("a record that people wrote", () => {
  const naming = (text, change = EDIT, more = {}) => check({ records: { "0001-a.md": record(text) }, change, ...more });

  it.each([
    `See \`${PATH}\`.`,
    `It is in ${PATH}.`,
    `(**${PATH}**)`,
    "src\\net\\server.js:40",
    "[It](../../src/net/server.js#L3)",
    `${HOME}/blob/main/${PATH}#L3`,
    "All of `src/net/`",
    "All of src/net/**",
    "In `server.js`",
  ])("rests on the file in: %s", async (text) => {
    expect((await naming(text)).places).toEqual([PATH]);
  });

  it.each([
    ["a top folder", "All of `src/` and `src`"],
    ["another repository's file", `https://github.com/other/shop/blob/main/${PATH}`],
    ["a comment", `<!-- ${PATH} -->`],
    ["a longer path", `old/${PATH}`],
  ])("does not rest on %s", async (_, text) => {
    expect((await naming(text)).places).toEqual([]);
  });

  it("does not answer a change of indentation, or to a file that nearly every change touches", async () => {
    expect((await naming(PATH, { [PATH]: indented(SERVER) })).places).toEqual([]);
    expect((await naming("`package.json`", { "package.json": "[]\n" })).places).toEqual([]);
    const log = (own) => [...Array(own).fill(PATH), ...Array(20 - own).fill("README.md")];
    expect((await naming(PATH, EDIT, { log: log(15) })).places).toEqual([]);
    expect((await naming(PATH, EDIT, { log: log(3) })).places).toEqual([PATH]);
  });

  it("rests only on the lines of a file that it links by its lines", async () => {
    expect((await naming(`[${PATH}:9-12](${LINK})`, { [PATH]: SERVER.replace("top0", "x") })).places).toEqual([]);
  });
});

describe("a record that Court wrote", () => {
  const written = (matter, outcome, rest = "") => ({
    "0001-a.md": `---\nstatus: accepted\n${matter}\n---\n\n# Keep it\n\n## Decision Outcome\n\n${outcome}\n\n${rest}\n`,
  });
  const local = `- It is needed: [it](../../${PATH}#L9-L12) at \`commit:${THEN}\``;
  const from = `debate: ${HOME}/issues/7`;

  it.each([
    [written(from, `- It is needed ([${PATH}:9-12](${LINK}))`), [`${PATH}:10`]],
    [written("debate: local-1", local), [`${PATH}:10`]],
    [written("debate: local-1", `${local} (uncommitted work)`), []],
    [written(from, `Keep ${PATH}`, `## More Information\n\n- Exhibit: ${LINK}`), []],
    [written(from, "Drop it", `### The Overridden Verdict\n\n- ${LINK}`), []],
  ])("rests on what its reasons cite, and nothing else: %#", async (records, places) => {
    expect((await check({ records, change: EDIT })).places).toEqual(places);
  });

  it("is one decision with its debate, and either can end it", async () => {
    const records = written(from, LINK);
    expect((await check({ records, debates: [debate()], change: EDIT })).reminders).toMatchObject([
      { number: 7, path: "docs/adr/0001-a.md", title: "Keep both." },
    ]);
    expect((await check({ records, debates: [debate({ isSuperseded: true })], change: EDIT })).reminders).toEqual([]);
    records["0001-a.md"] = records["0001-a.md"].replace("accepted", "deprecated");
    expect((await check({ records, debates: [debate()], change: EDIT })).reminders).toEqual([]);
  });
});

describe("a decision is not shown", () => {
  const later = (more) => debate({ number: 9, url: `${HOME}/issues/9`, anchors: [], ...more });
  const kept = { "0001-a.md": record(LINK) };

  it.each([
    ...["Proposed", "Rejected", "Deprecated", "Superseded by ADR-2", "On hold"].map((status) => [
      `with the status ${status}`,
      { records: { "0001-a.md": record(LINK, status) } },
    ]),
    [
      "if a later record supersedes it",
      { records: { ...kept, "0002-b.md": record("No.", "Accepted\n\nSupersedes ADR-0001") } },
    ],
    [
      "if a debate supersedes its record",
      { records: kept, debates: [later({ supersedesRecord: "docs/adr/0001-a.md" })] },
    ],
    ["if a debate supersedes its debate", { debates: [debate(), later({ supersedes: 7 })] }],
    ["on the pull request that it was made on", { debates: [debate({ source: 30 }), debate({ number: 30 })] }],
    ["on a change to its record", { records: kept, change: { ...EDIT, "docs/adr/0001-a.md": "Gone.\n" } }],
  ])("%s", async (_, scene) => {
    expect((await check({ change: EDIT, ...scene })).reminders).toEqual([]);
  });
});

it("shows three decisions, those with cited lines first, and keeps their words as text", async () => {
  const records = {
    "0001-a.md": record(LINK),
    "0002-b.md": record(PATH),
    "0003 c.md": record(PATH, "Accepted", "Ask @everyone about #1 and [x](y)"),
  };
  const { reminders } = await check({ records, debates: [debate({ runs: ["3f9a"] })], change: EDIT });
  const page = { words: en, pull: { url: `${HOME}/pull/30`, head: "c".repeat(40) } };
  await expect(`${renderReminder(page, reminders)}\n`).toMatchFileSnapshot("goldens/reminder.md");
});
