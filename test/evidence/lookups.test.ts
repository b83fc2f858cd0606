import { Readable } from "node:stream";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { RE2JS } from "re2js";
import { describe, expect, it } from "vitest";
import { readArchive } from "../../src/evidence/code/archive.ts";
import { FileTree } from "../../src/evidence/code/file-tree.ts";
import { matchGlobs } from "../../src/evidence/code/glob.ts";
import { withheldBy } from "../../src/evidence/code/paths.ts";
import { Pattern } from "../../src/evidence/code/pattern.ts";
import { Investigation } from "../../src/evidence/lookups/investigation.ts";
import { LOOKUP_TABLE } from "../../src/evidence/lookups/table.ts";
import { debateWith, evidenceOf } from "../support/evidence.ts";
import { refusal, requestLine, shop, startGitHub } from "../support/github.ts";

const numbered = (count, line) => Array.from({ length: count }, (_, index) => line(index + 1)).join("\n");
const FILES = {
  "README.md": "# Shop\n\nIt sells things.",
  "src/adr.ts": numbered(900, (n) => (n % 100 === 0 ? `compare(a${n}, b)` : `// line ${n}`)),
  "src/compare.ts": "export const sort = 1;",
  "test/adr.test.ts": "compare(1, 2)",
  "dist/adr.min.js": `${"x".repeat(5_000)}compare(${"y".repeat(5_000)}`,
  [`docs/${"long/".repeat(40)}note.md`]: "a deep needle",
  "logo.png": Buffer.from([137, 0]),
  "blob.dat": Buffer.from([1, 0, 2]),
  "huge.csv": "x".repeat(600_000),
  ".env": "TOKEN=hunter2",
  "private/plan.md": "hunter2 is the plan",
};

async function setUp(files = FILES, arrange = (_github) => {}, seed = {}) {
  const github = await startGitHub({ repos: [shop({ files, ...seed })] });
  await github.call("owner", "POST", "/issues", { title: "Lost jobs", body: "We lost 40." });
  arrange(github);
  const evidence = evidenceOf(github, ["private/"]);
  const pinned = await evidence.pin({ issue: { number: 2 }, ownerHasAccess: true }, "");
  const investigator = await evidence.investigator(debateWith(github, pinned));
  const lookUp = (...requests) => investigator.step(requests).run(24_000, () => true);
  return { github, investigator, lookUp };
}

describe("the table", () => {
  it.each(LOOKUP_TABLE)("takes the example of $key", ({ key, example, open }) => {
    const everything = new Proxy({}, { get: () => ({}) });
    expect(Object.keys(JSON.parse(example))).toContain(key);
    expect(open(everything).parse(JSON.parse(example)).progress).toMatch(/\w/);
  });

  it("gives a line of progress for each request that is a look-up", async () => {
    const requests = [
      { search: "a", in: "src" },
      { read: "a.ts#L3\u2011L9" },
      { grep: "x" },
      { read: 7 },
      { list: "" },
    ];
    const { progress } = (await setUp()).investigator.step(requests);
    expect(progress).toEqual(["searches src for a", "reads a.ts:3-9", "reads #7", "lists the root"]);
  });

  it("neither offers nor runs a look-up whose needs are not met", async () => {
    const investigator = new Investigation({ revision: {} }, {});
    expect(investigator.keys).toContain("log");
    expect(investigator.offered.map(({ help }) => help).join()).not.toMatch(/"log"|"issues"|#12|pkg:/);
    expect(await investigator.step([{ log: "" }]).run(24_000, () => true)).toMatch(
      /This is no look-up\. Use \{"search".* or \{"list": "FOLDER"\},/,
    );
  });
});

describe("search", () => {
  it("groups by file with counts and context, source first, and names matching files", async () => {
    const { lookUp } = await setUp();
    const text = await lookUp({ search: "COMPARE\\(|compare\\.ts" });
    expect(text).toContain("src/adr.ts (9 lines)\n98- // line 98\n99- // line 99\n100: compare(a100, b)");
    expect(text).toMatch(
      /src\/adr.ts \([\s\S]*test\/adr.test.ts \(1 line\)[\s\S]*lines not shown:\ndist\/adr.min.js \(1 line\)$/,
    );
    expect(text).toContain("Matching file names: src/compare.ts.");
    expect(text).toContain("Not searched: 2 binary (logo.png, blob.dat); 1 over 512 KiB (huge.csv).");
  });

  it.each([
    [{ search: "compare(" }, /taken as plain text[\s\S]*100: compare/],
    [{ search: "compare", in: "test" }, /Found in 1 of 1 file searched/],
    [{ search: "compare", in: "**/*.{js,md}" }, /Found in 1 of 3 files/],
    [{ search: "compare", in: "lib/**" }, /No file matches "lib\/\*\*", so nothing was searched/],
    [{ search: "compare", in: "dist" }, /\n1: …x+compare\(y+…/],
    [{ search: "deep needle" }, /1: a deep needle/],
    [{ search: "hunter2" }, /No match in any of 6 files searched.*Withheld as secret or excluded: 2 files\.$/],
    [{ search: "(x+x+)+z" }, /No match/],
    [{ search: "(x?){900}z" }, /taken as plain text, as it repeats too much/],
    [{ search: "^x+\\d" }, /Only 1000 characters were searched of 1 longer line/],
    [{ search: "x", in: `${"*l".repeat(40)}z` }, /No file matches/],
  ])("%j says %s", async (request, expected) => {
    expect(await (await setUp()).lookUp(request)).toMatch(expected);
  });

  it("finds exactly the lines that RE2 alone finds", () => {
    const pieces =
      "a b ab B | ( ) (?: (?i) * + ? {2} {0,1} { } . \\. \\w \\b \\x61 [ab] [^a] []a] \\pL \\Qa*\\E ^ $ -".split(" ");
    const patterns = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 7 }).map((all) => all.join(""));
    const lines = fc.array(fc.string({ unit: fc.constantFrom(..."abAB.{}*- ]"), maxLength: 6 }), { minLength: 10 });
    const agrees = fc.property(patterns, lines, (source, texts) => {
      const pattern = new Pattern(source);
      const plain = RE2JS.compile(pattern.takenLiterally ? RE2JS.quote(source) : source, RE2JS.CASE_INSENSITIVE);
      expect(texts.map((line) => pattern.matches(line))).toEqual(texts.map((line) => plain.test(line)));
    });
    fc.assert(agrees, { numRuns: 2_000, seed: 1 });
  });
});

describe("read and list", () => {
  it.each([
    [
      { read: "src/adr.ts", lines: [99, 100] },
      "src/adr.ts, lines 99-100 of 900\n99: // line 99\n100: compare(a100, b)",
    ],
    [{ read: "./src/adr.ts:899-950" }, "lines 899-900 of 900"],
    [{ read: "adr.ts" }, "400: compare(a400, b)\n[Lines 401-900 are not shown."],
    [{ read: "src/adr.ts", lines: [901, 902] }, "has only 900 lines"],
    [{ read: "dist/adr.min.js" }, '[9508 more characters: read "lines": [1, 1]]'],
    [{ read: "lib/compare.ts" }, "Did you mean src/compare.ts?"],
    [{ read: "../../etc/passwd" }, "outside the repository"],
    [{ read: "logo.png" }, "is a binary file"],
    [{ read: "blob.dat" }, "is a binary file"],
    [{ read: "huge.csv" }, "too large"],
    [{ read: ".env" }, "is withheld"],
    [{ read: "Private/Plan.md" }, "is withheld"],
    [{ read: "plan.md" }, "There is no file"],
    [{ list: "private" }, "is withheld"],
    [{ list: "" }, "Withheld as secret or excluded: 2 files. The root holds:\nsrc/ (2 files)"],
    [{ read: "#1" }, "1: Lost jobs\n2: \n3: We lost 40."],
    [{ read: "#9" }, "There is no issue"],
    [{ grep: "x" }, "This is no look-up"],
    ["src", "This is no look-up"],
    [{ search: "x".repeat(201) }, "at most 200 characters"],
  ])("%j says %j", async (request, expected) => {
    const text = await (await setUp()).lookUp(request);
    expect(text).toContain(expected);
    expect(text).not.toContain("hunter2");
  });

  it("shares a step's characters evenly, runs eight, and knows what was read", async () => {
    const { lookUp, investigator } = await setUp();
    const text = await lookUp(...Array(7).fill({ read: "src/adr.ts" }), { search: "sort" }, { list: "" });
    expect(text.length).toBeLessThanOrEqual(24_000);
    expect(text.length).toBeGreaterThan(22_000);
    expect(new Set(text.match(/lines 1-\d+ of 900/g)).size).toBe(1);
    expect(text).toContain("[1 more were not run");
    expect(investigator.filesRead("Nothing.")).toEqual(["src/adr.ts"]);
    expect(investigator.filesRead("See src/compare.ts:1.")).toEqual(["src/adr.ts", "src/compare.ts"]);
  });

  it("follows no link", async () => {
    const asLink = async ({ forward }) => {
      const listed = await (await forward()).json();
      return Response.json({
        ...listed,
        tree: listed.tree.map((entry) => ({ ...entry, mode: entry.path === "a" ? "120000" : entry.mode })),
      });
    };
    const { lookUp } = await setUp({ a: ".env", b: "" }, (github) => github.intercept(/git\/trees/, asLink));
    expect(await lookUp({ read: "a" })).toContain("is a link or a submodule, which is not followed");
    expect(await lookUp({ search: "env" })).toMatch(/No match.*1 links or submodules/);
  });

  it("reads a file that a cut-off tree does not list", async () => {
    const cutOff = async ({ forward, search }) =>
      search.includes("recursive")
        ? Response.json({ tree: [{ path: "a", type: "blob", sha: "0" }], truncated: true })
        : forward();
    const { lookUp } = await setUp(FILES, (github) => github.intercept(/git\/trees/, cutOff));
    expect(await lookUp({ read: "src/compare.ts" })).toContain("1: export const sort");
    expect(await lookUp({ search: "zzz" })).toContain("some files were never seen");
  });

  it("outlines the repository, without what is withheld", async () => {
    const { outline } = (await setUp()).investigator;
    expect(outline.readme).toContain("3: It sells things.");
    expect(outline.folders).toContain("src/ (2)");
    expect(JSON.stringify(outline)).not.toMatch(/private|\.env/);
  });
});

describe("files as people commit them", () => {
  const notebook = {
    cells: [
      { cell_type: "markdown", source: "# Fit" },
      { cell_type: "code", source: ["x = 1\n", "plot(x)"], outputs: [{ data: { "image/png": "A".repeat(640_000) } }] },
    ],
  };
  const ODD = {
    "src/Pay.java": Buffer.from("// Ren\xe9\nclass Pay {}", "latin1"),
    "long.py": numbered(900, (n) => (n === 5 ? `${"w".repeat(812)}end` : `row ${n}`)),
    "fit.ipynb": JSON.stringify(notebook),
    ["docs/résumé.md".normalize("NFD")]: "Un été".normalize("NFD"),
    "many.txt": numbered(400, (n) => (n % 30 === 0 ? `pin ${n}` : "hay")),
  };

  it.each([
    [{ read: "src/Pay.java" }, /1: \/\/ Ren\ufffd\n2: class Pay \{\}$/],
    [{ search: "class Pay" }, /2: class Pay/],
    [{ read: "long.py", start_line: 700, end_line: 702 }, /lines 700-702 of 900\n700: row 700\n701.*\n702: row 702$/],
    [{ read: "long.py", offset: 700 }, /"read" has no key "offset"/],
    [{ read: "long.py", lines: [5, 5] }, /5: w{812}end$/],
    [{ read: "long.py:5" }, /5: w{812}end\n6: /],
    [{ search: "^pin" }, /many.txt \(13 lines\)\n(?:[\s\S]*?\n\d+: pin \d+\n){13}/],
    [{ read: "fit.ipynb" }, /1: # %% cell 1, markdown\n2: # Fit\n3: # %% cell 2, code\n4: x = 1\n5: plot\(x\)$/],
    [{ search: "plot" }, /5: plot\(x\)/],
    [{ search: "résumé" }, /Matching file names: docs\/r/],
    [{ search: "été", in: "docs/résumé.md" }, /1: Un été/],
  ])("%j says %s", async (request, expected) => {
    expect(await (await setUp(ODD)).lookUp(request)).toMatch(expected);
  });

  it("keeps apart two names that are not UTF-8", async () => {
    const tree = new FileTree(() => false);
    await tree.add(["aaaaaaa1", "bbbbbbb2"].map((sha) => ({ path: "caf\ufffd.txt", kind: "file", sha, size: 1 })));
    expect(tree.filesUnder("").map(({ path }) => path)).toEqual(["caf\ufffd~aaaaaaa.txt", "caf\ufffd~bbbbbbb.txt"]);
  });
});

describe("the archive", () => {
  const many = Object.fromEntries(Array.from({ length: 50 }, (_, n) => [`src/f${n}.ts`, `needle ${n}`]));

  it("is fetched once, in a private repo too, and what it leaves out comes by blob", async () => {
    const files = { ...many, ".gitattributes": "/test export-ignore", "test/a.ts": "needle" };
    const { lookUp, github } = await setUp(files, undefined, { private: true });
    github.takeRequests();
    expect(await lookUp({ search: "needle" }, { read: "src/f1.ts" })).toContain("Found in 51 of 52 files searched.");
    await lookUp({ search: "needle 7" });
    expect(github.takeRequests().map(requestLine).join()).toMatch(/^GET \S+\/tarball\/\w+,GET \S+\/git\/blobs\/\w+$/);
  });

  const packed = async ({ forward }) =>
    Buffer.from(await (await fetch((await forward()).headers.get("location"))).arrayBuffer());
  it.each([
    ["the host has no archive", () => refusal(404, "Not Found")],
    ["the archive was cut off or damaged", async (request) => new Response((await packed(request)).subarray(0, 400))],
    ["the archive was cut off or damaged", () => new Response("<html>")],
    ["the archive was cut off or damaged", async (request) => new Response(gzipSync(await packed(request)))],
    [
      "the archive is too large",
      async (request) => new Response(Buffer.concat([await packed(request), gzipSync(Buffer.alloc(30_000_000))])),
    ],
  ])("is done without when %s, and the result says so", async (why, answer) => {
    const { lookUp } = await setUp(many, (github) => github.intercept(/tarball/, answer));
    expect(await lookUp({ search: "needle" })).toContain(
      `Found in 40 of 40 files searched. Not searched: 10 not fetched, as ${why}.`,
    );
    expect(await lookUp({ read: "src/f49.ts" })).toContain("1: needle 49");
  });

  it("is not believed about a file that it has rewritten", async () => {
    const substituted = async (request) =>
      new Response(
        gzipSync(
          gunzipSync(await packed(request))
            .toString()
            .replace("$Format:%H$", "0123\n56789a"),
        ),
      );
    const files = { "version.py": 'commit = "$Format:%H$"\nnext = 1' };
    const { lookUp } = await setUp(files, (github) => github.intercept(/tarball/, substituted));
    expect(await lookUp({ search: "next" })).toContain('1- commit = "$Format:%H$"\n2: next = 1');
  });

  it("is given up when it stalls", async () => {
    const stalled = new Readable({ read() {} });
    expect(await readArchive(stalled, { unpackedBytes: 1e6, ms: 20 }, () => 1, expect.unreachable)).toBe("too_slow");
    expect(stalled.destroyed).toBe(true);
  });
});

it.each([
  ["*.sql", "db/a.SQL", true],
  ["/db", "x/db/a", false],
  ["db/", "x/db/a", true],
  ["src/*.ts", "src/a/b.ts", false],
  ["src/**/*.ts", "src/b.ts", true],
  ["**/private/**", "private/a", true],
  ["*.[ch]", "a/b.h", true],
  ["app/[id]/*", "app/[id]/page.tsx", true],
  [".\\ops\\keys", "ops/keys/a", true],
])("the glob %s against %s is %s", (glob, path, expected) => {
  expect(matchGlobs([glob])(path)).toBe(expected);
});

it.each([
  ["private/**, *.csv", ["private/a.ts", "data/b.csv"]],
  ["private/;*.csv", ["private/a.ts", "data/b.csv"]],
  ["app/\\[tenant\\]/**", ["app/[tenant]/page.tsx"]],
  ["app/[tenant]/**", ["app/[tenant]/page.tsx"]],
  ["*.{csv,tsv}", ["a.csv", "b/c.tsv"]],
  ["ops\\keys", ["ops/keys/a"]],
  ["my\\ notes/", ["my notes/a.md"]],
  ["r\u00e9sum\u00e9/", ["re\u0301sume\u0301/a.md"]],
  ["private/**, !private/a.ts", ["private/a.ts"]],
])("the exclusion %s withholds %j, and no other", (glob, paths) => {
  expect([...paths, "src/a.ts", "app/page.tsx", "", "../x"].filter(withheldBy([glob]))).toEqual(paths);
});

it("withholds what looks like a secret, and not the code that handles one", () => {
  const secrets =
    ".env a/.env.local prod.env a/B.PEM id_rsa .ssh/config .npmrc k8s/secrets.yaml a.tfstate.backup .aws/config".split(
      " ",
    );
  const code = ".env.example src/env.ts src/secrets.ts src/credentials.ts keys.md src/a.key.ts".split(" ");
  expect([...secrets, ...code].filter(withheldBy([]))).toEqual(secrets);
});
