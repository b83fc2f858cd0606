import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { CLAUDE } from "./claude.ts";
import { CODEX } from "./codex.ts";
import { GEMINI } from "./gemini.ts";
import type { Env, Program } from "./program.ts";

/** The coding agents, by their names as models. */
export const PROGRAMS: ReadonlyMap<string, Program> = new Map(
  [CLAUDE, CODEX, GEMINI].map((program) => [`cli/${program.command}`, program]),
);

/** Reads `cli/NAME` or `cli/NAME/MODEL`. A model's id never passes for a flag. */
export function programNamed(model: string): { program: Program; modelId: string | undefined } | undefined {
  const [, name = "", modelId] = /^(cli\/\w+)(?:\/([^-].*))?$/.exec(model) ?? [];
  const program = PROGRAMS.get(name);
  return program && { program, modelId };
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Relative entries of `PATH` are left out: they would run a file of whatever checkout Court is started in. */
export function locate({ command }: Program, { PATH = "" }: Env): string | undefined {
  return PATH.split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, command))
    .find(isExecutable);
}

/** The coding agents on `PATH`, such as `{ model: "cli/claude", title: "Claude Code" }`. Starts none of them. */
export function installedPrograms(env: Env): { model: string; title: string }[] {
  return [...PROGRAMS].filter(([, program]) => locate(program, env)).map(([model, { title }]) => ({ model, title }));
}
