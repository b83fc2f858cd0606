import { describe, expect, test } from "vitest";
import { z } from "zod";
import { loadConfig } from "../../src/config/load.ts";
import { CONFIG_TEMPLATE, DEFAULT_CONFIG, parseConfig } from "../../src/config/parse.ts";
import { ConfigFile } from "../../src/config/schema.ts";
import { BUILT_IN_PERSONAS } from "../../src/debate/personas.ts";

const FILE = ".github/court.yml";
const parse = (content) => parseConfig(FILE, Buffer.from(content));

const SAMPLE = `language: Français
style: full
defaults:
  rounds: 2
  turn_timeout_sec: 2d
  observer: true
permissions:
  open: anyone
  join: write
personas:
  - name: operator
    voice: Terse.
  - name: arbiter
    model: acme/large
clerks: [41898282, "court[bot]"]
decisions:
  path: docs/decisions
`;

test("every key is read", () => {
  const [architect, pragmatist, skeptic, arbiter] = BUILT_IN_PERSONAS;
  expect(parse(SAMPLE)).toEqual({
    rules: {
      defaults: { language: "Français", style: "full", rounds: 2, turn_timeout_sec: 172_800 },
      joinNeedsWrite: true,
      decisionsPath: "docs/decisions",
    },
    openNeedsWrite: false,
    personas: [
      architect,
      pragmatist,
      skeptic,
      { ...arbiter, model: "acme/large" },
      { name: "operator", voice: "Terse." },
    ],
    clerks: [41898282, "court[bot]"],
    excluded: [],
    allowsHistory: true,
    reminds: true,
    language: "Français",
    observer: true,
  });
});

test("by default opening needs write access and joining does not", () => {
  expect(DEFAULT_CONFIG).toEqual({
    rules: { defaults: {}, joinNeedsWrite: false },
    openNeedsWrite: true,
    personas: BUILT_IN_PERSONAS,
    clerks: [],
    excluded: [],
    allowsHistory: true,
    reminds: true,
  });
});

test.each(["", "# nothing\n", "---\n", "defaults:\npersonas:\nlanguage: ''", CONFIG_TEMPLATE])(
  "%j is the defaults",
  (content) => {
    expect(parse(content)).toEqual(DEFAULT_CONFIG);
  },
);

test("the template's examples are valid", () => {
  const uncommented = CONFIG_TEMPLATE.replace(/^# (?=\w+:| )/gm, "");
  expect(parse(uncommented)).toMatchObject({
    rules: { decisionsPath: "docs/decisions" },
    clerks: ["github-actions[bot]"],
  });
});

test.each(
  Object.entries({
    "a BOM and CRLF": `\ufeff${SAMPLE.replaceAll("\n", "\r\n")}`,
    "UTF-16": Buffer.from(`\ufeff${SAMPLE}`, "utf16le"),
    "big-endian UTF-16": Buffer.from(`\ufeff${SAMPLE}`, "utf16le").swap16(),
    "quoted numbers": SAMPLE.replace("rounds: 2", 'rounds: "2"').replace("41898282", "'41898282'"),
    yes: SAMPLE.replace("true", "Yes"),
    capitals: SAMPLE.replace("full", "Full").replace("anyone", "ANYONE"),
    "non-breaking spaces": SAMPLE.replaceAll(" ", "\u00a0"),
    "curly quotes": SAMPLE.replace("full", "“full”").replace("Français", "‘Français’"),
    "a pasted code fence": `\`\`\`yaml\n${SAMPLE}\`\`\`\n`,
    "full-width letters and a full stop": SAMPLE.replace("full", "ｆｕｌｌ."),
    "document markers": `---\n${SAMPLE}---\n`,
    "a Windows path": SAMPLE.replace("docs/decisions", ".\\docs\\decisions\\"),
    "a path from the root": SAMPLE.replace("docs/decisions", "/docs/decisions"),
    "personas as a mapping": SAMPLE.replace(/- name: (\w+)/g, "$1:"),
  }),
)("a file with %s reads like the clean one", (_, content) => {
  expect(parse(content)).toEqual(parse(SAMPLE));
});

test("UTF-16 with no byte order mark is refused with advice", () => {
  expect(parse(Buffer.from(SAMPLE, "utf16le"))).toMatchObject({
    refused: "bad_config",
    fix: "Save the file as UTF-8.",
  });
});

describe("a broken file is refused with line, key and fix", () => {
  test.each([
    ["style: full\ndefaults:\n  round: 2", 3, "defaults.round", "one of: format, mode, rounds"],
    ["defualts:", 1, "defualts", "one of: defaults"],
    ["defaults:\n  pace: auto\n  rounds: 11", 3, "defaults.rounds", "Use 1–10."],
    ["defaults:\n  turn_timeout_sec: soon", 2, "defaults.turn_timeout_sec", "Use 30s–14d."],
    ["defaults:\n  rounds:2", 1, "defaults", "space after the colon"],
    ["permissions: { open: yes }", 1, "permissions.open", "Use anyone or write."],
    ["personas:\n  - name: a\n  - name: b\n    tone: dry", 4, "personas.tone", "one of: name, icon"],
    ["personas:\n  - name: a\n  - voice: dry", 3, "personas.name", "1 to 100 characters"],
    ["personas:\n  a:\n    icon: [x]", 3, "personas.a.icon", "Write text"],
    ["personas:\n  - name: a\n  - name: A", 1, "personas", "its own name"],
    ["clerks:\n  - 1\n  - not a login", 3, "clerks", "numeric account id"],
    ["style: full\nstyle: concise", 2, "style", "duplicated"],
    ["defaults:\n\trounds: 2", 2, "rounds", "tab"],
    ["- rounds", 1, undefined, "key: value"],
    ["__proto__: { style: full }", 1, "__proto__", "Remove this key"],
    [Buffer.from("\nlanguage: Français", "latin1"), 2, undefined, "UTF-8"],
  ])("%j", (content, line, key, fix) => {
    expect(parse(content)).toEqual({ refused: "bad_config", file: FILE, line, key, fix: expect.stringContaining(fix) });
  });

  test.each(["..", "docs/../../x", "/../x", ".", "C:\\adr", ".github", "docs/../.GitHub/workflows"])(
    "path %s",
    (path) => {
      expect(parse(`decisions:\n  path: ${path}`)).toMatchObject({
        refused: "bad_config",
        line: 2,
        key: "decisions.path",
      });
    },
  );

  test("a huge, deep, circular or heavily aliased file", () => {
    const bomb = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`);
    expect(parse("#".repeat(100_001)).fix).toBe("Keep the file under 100 kB.");
    expect(parse(["k0: &a0 x", ...bomb].join("\n")).fix).toMatch(/alias/i);
    expect(parse("[".repeat(50_000)).fix).toMatch(/depth/i);
    expect(parse("personas: &loop [*loop]").refused).toBe("bad_config");
  });
});

test("court.yml is tried before court.yaml", async () => {
  const load = (files) => loadConfig({ readFile: async (path) => files[path] });
  const yaml = { ".github/court.yaml": { bytes: Buffer.from("language: ru") } };
  expect(await load({})).toEqual(DEFAULT_CONFIG);
  expect(await load(yaml)).toMatchObject({ language: "ru" });
  expect(await load({ ...yaml, [FILE]: "too_large" })).toMatchObject({ refused: "bad_config", file: FILE });
});

test("the JSON Schema for editors is fresh", async () => {
  const schema = z.toJSONSchema(ConfigFile, { io: "input", target: "draft-7" });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot("../../schema/court.schema.json");
});

test("evidence.exclude takes one glob or a list, and no negation", () => {
  expect(parse("evidence:\n  exclude: private/**").excluded).toEqual(["private/**"]);
  expect(parse('evidence: { exclude: [a, "*.sql"] }').excluded).toEqual(["a", "*.sql"]);
  expect(parse("evidence:\n  exclude: |\n    # ours\n    a/\n    *.sql\n").excluded).toEqual(["a/", "*.sql"]);
  expect(parse('evidence:\n  exclude: "a/**, *.sql, My Notes/"').excluded).toHaveLength(1);
  expect(parse('evidence:\n  exclude: "a/** *.sql"')).toMatchObject({ refused: "bad_config", line: 2 });
  expect(parse('evidence:\n  exclude:\n    - "!src"')).toMatchObject({ refused: "bad_config", line: 3 });
});

describe("signoff", () => {
  const read = (lines) => parseConfig("court.yml", Buffer.from(`signoff:\n  ${lines}\n`));

  test.each([
    [
      'deciders: [Alice, "@bob", ALICE, 1234]\n  approvals: Majority\n  wait: 3 days',
      ["alice", "bob", "1234"],
      2,
      259_200,
    ],
    ["deciders: alice, bob\n  approvals: all", ["alice", "bob"], 2, 0],
    ["deciders: [@alice, @bob]", ["alice", "bob"], 1, 0],
    ["deciders:\n    - @alice\n    - @bob # away", ["alice", "bob"], 1, 0],
    ['approvals: "3"\n  wait: 0', [], 3, 0],
  ])("reads %j", (lines, logins, needed, waitSec) => {
    expect(read(lines)).toMatchObject({ signoff: { logins, needed, waitSec } });
  });

  test.each([
    ["deciders: [alice, Alice]\n  approvals: 2", 3, "no more approvals than there are deciders"],
    ["approvals: all", 2, "Name the deciders"],
    ["approvals: 0", 2, "a number from 1"],
    ["deciders: [acme/core]", 2, "Teams"],
    ["wait: 3", 2, "with its unit"],
    ["wait: soon", 2, "with its unit"],
  ])("refuses %j", (lines, line, fix) => {
    expect(read(lines)).toMatchObject({ refused: "bad_config", line, fix: expect.stringContaining(fix) });
  });
});

test.each(["false", "no"])("history: %s turns history off", (word) => {
  expect(parse(`evidence:\n  history: ${word}`).allowsHistory).toBe(false);
});
