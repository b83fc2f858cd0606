import { spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve as absolute, delimiter } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { SourceError } from "../evidence/ports.ts";
import { objectsFolder } from "./data-folder.ts";

/** A partial clone must not fetch what it lacks, a sha must mean its own commit, and `git status` must not rewrite the index. */
const VARIABLES = { GIT_NO_LAZY_FETCH: "1", GIT_NO_REPLACE_OBJECTS: "1", GIT_OPTIONAL_LOCKS: "0", LC_ALL: "C" };
/** By default git maps every pack that it reads, so a search would take as much memory as the repository is large. */
const SETTINGS = ["core.packedGitLimit=64m", "core.packedGitWindowSize=16m"];
const SILENCE_MS = 20_000;
const MAX_COMPLAINT = 300;

/** git could not do its work. The message is one line, with the fix. */
export class GitError extends SourceError {}

/** git ran, and said no. Whether that is a fault depends on what was asked. */
export class GitRefusal extends GitError {}

interface Ending {
  error?: NodeJS.ErrnoException;
  status: number | null;
  signal: string | null;
  stderr: string;
}

/** A text, or what another git prints. */
type Input = string | AsyncIterable<Buffer>;

interface StreamOptions {
  /** A refusal is still thrown, but is not kept as the `failure`. */
  mayRefuse?: boolean;
  /** Stops git, and ends the output where it is. */
  signal?: AbortSignal;
  /** git writes when its buffer is full, and not after each commit, which is much quicker for thousands of them. */
  inBlocks?: boolean;
}

interface Setup {
  variables?: Record<string, string>;
  /** Each is `name=value`, and overrules the checkout's config. */
  settings?: string[];
  /** A further folder of objects to read, in place of Court's own. */
  alternate?: string;
}

/** Runs git in one folder. It also sees the objects that Court keeps there. */
export class Git {
  readonly folder: string;
  /** The last failure, so that work which went on without git's answer can say why. */
  failure: GitError | undefined;
  readonly #silenceMs: number;
  #setup: Setup = {};

  constructor(folder: string, silenceMs: number = SILENCE_MS) {
    this.folder = folder;
    this.#silenceMs = silenceMs;
  }

  /** Another git in the same folder, with this added to its set-up. */
  with(more: Setup): Git {
    const git = new Git(this.folder, this.#silenceMs);
    const { variables, settings = [], alternate } = this.#setup;
    git.#setup = {
      variables: { ...variables, ...more.variables },
      settings: [...settings, ...(more.settings ?? [])],
      alternate: more.alternate ?? alternate,
    };
    return git;
  }

  /** What git prints, as it comes. git is stopped if it falls silent, or if the reader leaves early. */
  async *stream(
    args: string[],
    input: Input = "",
    { mayRefuse, signal, inBlocks }: StreamOptions = {},
  ): AsyncGenerator<Buffer> {
    if (signal?.aborted) return;
    const env = { ...this.#variables(), GIT_FLUSH: inBlocks ? "0" : "1" };
    const child = spawn("git", this.#line(args), { env });
    let stderr = "";
    child.stderr.on("data", (chunk: Buffer) => {
      if (stderr.length < 10 * MAX_COMPLAINT) stderr += chunk.toString();
    });
    const ended = new Promise<Ending>((resolve) => {
      child.on("error", (error) => resolve({ error, status: null, signal: null, stderr }));
      child.on("close", (status, signal) => resolve({ status, signal, stderr }));
    });
    // If git does not read its input, its exit says why.
    child.stdin.on("error", () => {});
    if (typeof input === "string") child.stdin.end(input);
    const fed = typeof input === "string" ? undefined : pipeline(input, child.stdin).catch((error: unknown) => error);

    let isSilent = false;
    const stop = (): void => {
      child.kill("SIGKILL");
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const watch = (): NodeJS.Timeout =>
      setTimeout(() => {
        isSilent = true;
        stop();
      }, this.#silenceMs);
    let timer = watch();
    signal?.addEventListener("abort", stop);
    try {
      for await (const chunk of child.stdout) {
        // The time that the reader takes is not git's silence.
        clearTimeout(timer);
        yield chunk;
        timer = watch();
      }
      this.#check(args, await ended);
      const inputError = await fed;
      if (inputError instanceof GitError) throw inputError;
    } catch (thrown) {
      if (signal?.aborted) return;
      const error = isSilent ? this.#hung(args) : thrown;
      if (error instanceof GitError && !(mayRefuse && error instanceof GitRefusal)) this.failure = error;
      throw error;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
      stop();
    }
  }

  output(args: string[], input?: Input): Promise<Buffer> {
    return buffer(this.stream(args, input));
  }

  /** What git prints, without the last line end. Undefined if git says no. */
  async text(args: string[]): Promise<string | undefined> {
    try {
      return withoutLineEnd(await buffer(this.stream(args, "", { mayRefuse: true })));
    } catch (error) {
      if (error instanceof GitRefusal) return undefined;
      throw error;
    }
  }

  /** For a caller that cannot wait for a promise. Undefined if git says no. */
  outputNow(args: string[]): Buffer | undefined {
    const { stdout, stderr, ...ending } = spawnSync("git", this.#line(args), {
      env: this.#variables(),
      maxBuffer: Number.POSITIVE_INFINITY,
      timeout: this.#silenceMs,
      killSignal: "SIGKILL",
    });
    if (ending.status) return undefined;
    this.#check(args, { ...ending, stderr: String(stderr) });
    return stdout;
  }

  #line(args: string[]): string[] {
    const settings = [...SETTINGS, ...(this.#setup.settings ?? [])];
    return ["-C", this.folder, ...settings.flatMap((setting) => ["-c", setting]), ...args];
  }

  #variables(): NodeJS.ProcessEnv {
    const { variables, alternate = absolute(objectsFolder(this.folder)) } = this.#setup;
    // In quotes, a path may hold the list's delimiter.
    const quoted = existsSync(alternate) && `"${alternate.replace(/["\\]/g, "\\$&")}"`;
    const alternates = [quoted, process.env.GIT_ALTERNATE_OBJECT_DIRECTORIES].filter(Boolean).join(delimiter);
    return { ...process.env, ...VARIABLES, GIT_ALTERNATE_OBJECT_DIRECTORIES: alternates || undefined, ...variables };
  }

  #check(args: string[], { error, status, signal, stderr }: Ending): void {
    if (error?.code === "ENOENT") {
      throw new GitError("git is not on PATH, and Court reads a checkout through it. Install git.");
    }
    if (error?.code === "ETIMEDOUT") throw this.#hung(args);
    if (error) throw new GitError(`git could not be started (${error.code}). Check that \`git status\` works here.`);
    if (signal) {
      throw new GitError(
        `\`git ${args[0]}\` was killed by ${signal}. Check that the machine has memory to spare and that \`git fsck\` passes, then try again.`,
      );
    }
    if (status === 0) return;
    const complaint = stderr.replace(/^(?:fatal|error): |\.?\n[\s\S]*/g, "").slice(0, MAX_COMPLAINT);
    throw new GitRefusal(
      `\`git ${args[0]}\` failed (${complaint || `exit code ${status}`}). \`git fsck\` in ${this.folder} says what is wrong.`,
    );
  }

  #hung([verb]: string[]): GitError {
    return new GitError(
      `\`git ${verb}\` gave no answer for ${this.#silenceMs / 1000} seconds. Check that \`git status\` works in ${this.folder}, then try again.`,
    );
  }
}

export function withoutLineEnd(output: Buffer): string {
  return output.toString().replace(/\r?\n$/, "");
}

/** The absolute path of a file of git's own, such as `index`. */
export async function gitPath(git: Git, name: string): Promise<string> {
  return absolute(git.folder, withoutLineEnd(await git.output(["rev-parse", "--git-path", name])));
}
