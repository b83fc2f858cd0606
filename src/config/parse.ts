import type { z } from "zod";
import { BUILT_IN_PERSONAS, type Persona } from "../debate/personas.ts";
import type { Refusal } from "../debate/refusal.ts";
import type { RepoRules } from "../debate/settings.ts";
import { cleanLine, shorten } from "../text/clean.ts";
import { ConfigFile } from "./schema.ts";
import type { SignoffConfig } from "./signoff.ts";
import { lineOf, type Problem, readYaml } from "./yaml.ts";

export interface RepoConfig {
  rules: RepoRules;
  /** With where the file names its deciders. */
  signoff?: SignoffConfig & { file: string; line?: number };
  openNeedsWrite: boolean;
  /** The built-in ones, with the repo's changes, and then the repo's own. */
  personas: Persona[];
  /** Numeric account ids, or logins that are still to be looked up. */
  clerks: (number | string)[];
  /** Globs of the files that never reach a model or an agent. */
  excluded: string[];
  allowsHistory: boolean;
  /** Whether pull requests are told of the decisions that they touch. */
  reminds: boolean;
  /** For replies outside a debate. A debate has its own. */
  language?: string;
  /** For an agent that creates a debate and does not say. */
  observer?: boolean;
}

export const DEFAULT_CONFIG: RepoConfig = resolve({});

export const CONFIG_TEMPLATE = `# Court's settings for this repository. Every key is optional: remove the "# " before those you want.
# A debate keeps the settings that it opened with.

permissions:
  open: write # who may open a debate: write or anyone
  join: anyone # who may take a seat: anyone or write

# language: English # free text that models write in
# style: concise # or full

# defaults: # for /court open and the issue form. /court debate always holds a hearing
#   format: roundtable # or duel, or hearing
#   mode: moderator # or hybrid, where the seats' votes decide
#   rounds: 3
#   turn_timeout_sec: 2d # seconds, or a duration such as 90m
#   pace: auto # or guided, which waits for the owner after each round

# personas:
#   - name: operator
#     icon: 📟
#     voice: Has been paged at night, and asks how each option fails.
#     expertise: running services

# evidence:
#   exclude: ["private/**"] # never shown to a model or an agent. Files that look like secrets never are
#   history: false # models read no commit messages or old versions of files

# decisions:
#   path: docs/decisions # a confirmed decision is proposed here as a pull request
#   remind: false # a pull request is not told of the decisions that it touches

# signoff:
#   deciders: [alice, bob, carol] # default: anyone with write access
#   approvals: 2 # or majority, or all
#   wait: 3d # before an approved decision is final

# clerks: # earlier clerks whose records still count, after a move from the Action to the App
#   - github-actions[bot]
`;

export function parseConfig(file: string, bytes: Uint8Array): RepoConfig | Refusal {
  const yaml = readYaml(bytes);
  if ("fix" in yaml) return { refused: "bad_config", file, ...yaml };
  const { data, error } = ConfigFile.safeParse(yaml.value);
  if (data) {
    const signoff = data.signoff && { ...data.signoff, file, line: lineOf(yaml.source, ["signoff", "deciders"]) };
    return { ...resolve(data), signoff };
  }
  const [issue] = error.issues;
  return { refused: "bad_config", file, ...(issue ? explain(yaml.source, issue, []) : { fix: error.message }) };
}

function resolve(file: ConfigFile): RepoConfig {
  const { language, style, permissions } = file;
  const { observer, ...chosen } = file.defaults ?? {};
  const defaults = { ...(language && { language }), ...(style && { style }), ...chosen };
  const personas = new Map<string, Persona>();
  for (const persona of [...BUILT_IN_PERSONAS, ...(file.personas ?? [])]) {
    const name = persona.name.toLowerCase();
    personas.set(name, { ...personas.get(name), ...persona });
  }
  return {
    rules: { defaults, joinNeedsWrite: permissions?.join === "write", decisionsPath: file.decisions?.path },
    openNeedsWrite: permissions?.open !== "anyone",
    personas: [...personas.values()],
    clerks: file.clerks ?? [],
    excluded: file.evidence?.exclude ?? [],
    allowsHistory: file.evidence?.history ?? true,
    reminds: file.decisions?.remind ?? true,
    language: language ?? defaults.language,
    observer,
  };
}

function explain(source: string, issue: z.core.$ZodIssue, above: PropertyKey[]): Problem {
  const path = [...above, ...issue.path, ...(issue.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [])];
  // Of a list and a mapping, only the one that was written has anything to say about what is inside it.
  const inside = issue.code === "invalid_union" && issue.errors.flat().find((inner) => inner.path.length > 0);
  if (inside) return explain(source, inside, path);
  const key = path.filter((step) => typeof step === "string").join(".");
  return { line: lineOf(source, path), key: shorten(cleanLine(key), 100) || undefined, fix: issue.message };
}
