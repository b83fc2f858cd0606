export type Env = Record<string, string | undefined>;

export const EFFORTS = ["low", "medium", "high"] as const;
/** How hard a model thinks. */
export type Effort = (typeof EFFORTS)[number];

/** What one run of a program is for. */
export interface ProgramInput {
  /** Absent for the program's own default. */
  modelId: string | undefined;
  /** Holds the system prompt. */
  systemFile: string;
  /** The operator's cap on the answer, if there is one. */
  maxOutputTokens: number | undefined;
  effort: Effort | undefined;
  /** Court's variables, all of them. */
  env: Env;
}

export interface Invocation {
  args: string[];
  /** Added to the variables that are passed on. */
  env: Env;
  /** Written into the working folder first, by path. */
  files?: Record<string, string>;
  /** Symbolic links to make beside those files, with their targets. */
  links?: Record<string, string>;
}

export interface Output {
  stdout: string;
  stderr: string;
}

/** `complaint` is in the program's words, and `status` is its provider's. */
export type Report = { text: string; tokens: number } | { complaint: string; status?: number };

/** How to run one coding agent as a plain model. Each reads the prompt from stdin. */
export interface Program {
  command: string;
  title: string;
  npmPackage: string;
  /** How to log in, as the start of a sentence. */
  login: string;
  /** The variables that its login and its provider need. */
  variables: RegExp;
  invoke(input: ProgramInput): Invocation;
  /** Keeps the program from reading the prompt's text as orders to attach something. `restore` undoes it. */
  defuse(prompt: string): string;
  restore(answer: string): string;
  /** Undefined if the output is not this program's. */
  read(output: Output): Report | undefined;
}

/** Invisible, and neither a space nor part of a name. */
export const JOINER = "\u2060";

export function withoutJoiners(text: string): string {
  return text.replaceAll(JOINER, "");
}

export function variablesLike(pattern: RegExp, env: Env): Env {
  return Object.fromEntries(Object.entries(env).filter(([name]) => pattern.test(name)));
}

/** The object that ends a stream, after any notices. */
export function lastObject(stream: string): string {
  return stream.slice(stream.lastIndexOf("\n{") + 1);
}
