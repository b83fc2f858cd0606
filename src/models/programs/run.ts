import { type ChildProcessByStdio, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Writable } from "node:stream";
import { onExit } from "signal-exit";
import { type Env, type Output, type Program, type ProgramInput, variablesLike } from "./program.ts";

/** What any program needs to start, find its keyring and reach the network. */
const BASICS =
  /^(PATH|HOME|USER|LOGNAME|LANG|LC_\w+|TZ|XDG_\w+|DBUS_SESSION_BUS_ADDRESS|(HTTPS?|ALL|NO)_PROXY|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|VOLTA_HOME|(ASDF|MISE)_DATA_DIR|DO_NOT_TRACK)$/i;
/** Withheld even where a program's own config asks for one. */
const CREDENTIALS = /^(GITHUB_|GH_|INPUT_|ACTIONS_|PRIVATE_KEY|WEBHOOK_SECRET$|APP_ID$)/;

export interface Run extends Omit<ProgramInput, "systemFile"> {
  program: Program;
  path: string;
  system: string;
  prompt: string;
  mostBytes: number;
  signal: AbortSignal;
}

export interface Ending extends Output {
  /** Such as "exit 1" or "SIGKILL". */
  how: string;
  /** It printed more than `mostBytes`, and was stopped. */
  flooded: boolean;
}

function killGroup(pid: number | undefined): void {
  try {
    if (pid) process.kill(-pid, "SIGKILL");
  } catch {
    // Nothing is left of it.
  }
}

/**
 * Court can clean up nothing after signal 9. This shell is told the program's id and then waits for its input to
 * close, which the system does however Court ends.
 */
function startWatcher(scratch: string): ChildProcessByStdio<Writable, null, null> {
  const script = 'read -r pid; read -r _; [ -z "$pid" ] || kill -s KILL -- "-$pid"; command -p rm -rf -- "$1"';
  const watcher = spawn("/bin/sh", ["-c", script, "sh", scratch], {
    stdio: ["pipe", "ignore", "ignore"],
    env: {},
    detached: true,
  });
  for (const emitter of [watcher, watcher.stdin]) emitter.on("error", () => {});
  return watcher;
}

/** Writes the run's files, and says how to start it. */
function prepare(
  { program, system, modelId, maxOutputTokens, effort, env }: Run,
  scratch: string,
): { args: string[]; cwd: string; env: Env } {
  const systemFile = join(scratch, "system.md");
  const cwd = join(scratch, "court");
  const invocation = program.invoke({ modelId, systemFile, maxOutputTokens, effort, env });
  writeFileSync(systemFile, system);
  mkdirSync(cwd);
  for (const [path, text] of Object.entries(invocation.files ?? {})) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  for (const [path, target] of Object.entries(invocation.links ?? {})) symlinkSync(target, join(cwd, path));
  const needed: Env = { ...variablesLike(BASICS, env), ...variablesLike(program.variables, env), ...invocation.env };
  const given = Object.entries(needed).filter(([name]) => !CREDENTIALS.test(name));
  return { args: invocation.args, cwd, env: { ...Object.fromEntries(given), TMPDIR: scratch } };
}

/** Runs a program once, in a new folder. However it ends, and even if Court does, no process or file of it is left. */
export async function runProgram(run: Run): Promise<Ending> {
  run.signal.throwIfAborted();
  const scratch = mkdtempSync(join(tmpdir(), "court-model-"));
  const watcher = startWatcher(scratch);
  let pid: number | undefined;
  const kill = (): void => {
    killGroup(pid);
    pid = undefined;
  };
  const cleanUp = (): void => {
    kill();
    watcher.kill("SIGKILL");
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  };
  const forget = onExit(cleanUp);
  try {
    const { args, ...options } = prepare(run, scratch);
    // In a process group of its own, so that its children can be killed with it.
    const child = spawn(run.path, args, { ...options, detached: true });
    pid = child.pid;
    watcher.stdin.write(`${pid ?? ""}\n`);
    const stop = (): void => {
      kill();
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const output: Output = { stdout: "", stderr: "" };
    let bytes = 0;
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (text: string) => {
        output[stream] += text;
        bytes += Buffer.byteLength(text);
        if (bytes > run.mostBytes) stop();
      });
    }
    // A program that fails early does not read its prompt.
    child.stdin.on("error", () => {}).end(run.prompt);
    child.on("exit", kill);
    run.signal.addEventListener("abort", stop);
    await once(child, "close").finally(() => run.signal.removeEventListener("abort", stop));
    return { ...output, how: child.signalCode ?? `exit ${child.exitCode}`, flooded: bytes > run.mostBytes };
  } finally {
    cleanUp();
    forget();
  }
}
