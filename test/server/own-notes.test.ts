import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startCourt } from "../support/court.ts";

test.each([
  ["cli/codex", ".codex/AGENTS.md", "CODEX_HOME"],
  ["cli/codex/gpt-5.5", ".codex/AGENTS.override.md", "CODEX_HOME"],
  ["cli/claude,cli/gemini", ".gemini/GEMINI.md", "GEMINI_CLI_HOME"],
])("a server refuses %s while ~/%s exists, and %s mends that", async (COURT_MODEL, file, variable) => {
  const HOME = mkdtempSync(join(tmpdir(), "court-notes-"));
  onTestFinished(() => rmSync(HOME, { recursive: true }));
  mkdirSync(dirname(join(HOME, file)));
  writeFileSync(join(HOME, file), "My own notes");
  const start = (more) => startCourt({ mode: "token", variables: { COURT_MODEL, HOME, ...more } });
  await expect(start({})).rejects.toThrow(new RegExp(`${file}.*${variable}`));
  expect((await start({ [variable]: join(HOME, "empty") })).repos).toHaveLength(1);
});
