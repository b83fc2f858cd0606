import { statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { programNamed } from "../models/programs/table.ts";
import type { ModelOffer } from "../models/transport/offer.ts";
import { SetupError } from "./failure.ts";

/** The files that a coding agent puts into every prompt, whatever it is told, and the variable that moves them. */
const NOTES: Record<string, { variable: string; belowHome: string; files: string[] }> = {
  codex: { variable: "CODEX_HOME", belowHome: ".codex", files: ["AGENTS.override.md", "AGENTS.md"] },
  gemini: { variable: "GEMINI_CLI_HOME", belowHome: "", files: [".gemini/GEMINI.md"] },
};

/** Where a model's words are posted, a stranger's comment could talk it into quoting its operator's notes. */
export function requireNoOwnNotes({ models, env }: ModelOffer): void {
  for (const model of models) {
    const program = programNamed(model)?.program;
    const notes = program && NOTES[program.command];
    if (!program || !notes) continue;
    const folder = env[notes.variable] || join(env.HOME ?? homedir(), notes.belowHome);
    const path = notes.files
      .map((file) => join(folder, file))
      .find((each) => statSync(each, { throwIfNoEntry: false })?.size);
    if (!path) continue;
    throw new SetupError(
      `${program.title} would put ${path} into every prompt, and its model's words are posted. Move that file, or set ${notes.variable} to an empty folder and log in again.`,
    );
  }
}
