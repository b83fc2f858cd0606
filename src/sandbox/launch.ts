import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Duplex } from "node:stream";
import { commandLine, FD, MADE_FILES, type Plan, scratchFolders } from "./command-line.ts";
import { SandboxError } from "./failure.ts";
import type { Stop } from "./limits.ts";
import { Output } from "./output.ts";
import { limitPassed } from "./watch.ts";

export interface Ending {
  /** As a shell gives it: 137 for a command that was stopped. */
  exitCode: number;
  /** Standard output and standard error, in the order that they were written. */
  output: string;
  stopped?: Stop;
}

const WATCH_MS = 50;
const KILLED = 137;
const MAX_COMPLAINT = 200;

function whyNotStarted(complaint: string): SandboxError {
  const said = complaint.trim().split("\n")[0]?.slice(0, MAX_COMPLAINT) || "it gave no reason";
  const fix = /Unknown option/.test(said)
    ? "Install bubblewrap 0.8 or later."
    : /namespace|uid map|loopback|Operation not permitted/.test(said)
      ? "Allow user namespaces: on Ubuntu, `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`. A container may forbid them."
      : "It needs bash, tar and util-linux, and leave to read the packages and toolchains.";
  return new SandboxError(`The sandbox could not start (${said}). ${fix}`);
}

/** Runs one command in a new sandbox. When this returns, or this process dies, every process in it has been killed. */
export async function launch(plan: Plan, archive: Uint8Array[], signal?: AbortSignal): Promise<Ending> {
  signal?.throwIfAborted();
  const { limits, folder } = plan;
  const [program = "", ...args] = commandLine(plan);
  const files = Object.values(MADE_FILES);
  // With no variables, since the sandbox can read those of its first process, which is bubblewrap's own.
  const child = spawn(program, args, { env: {}, cwd: "/", stdio: Array(FD.firstFile + files.length).fill("pipe") });
  const pipes = child.stdio as unknown as Duplex[];
  // If bubblewrap reads none of this, its own words say why.
  for (const pipe of pipes) pipe.on("error", () => {});
  for (const [index, text] of files.entries()) pipes[FD.firstFile + index]?.end(text).resume();
  for (const block of archive) child.stdin.write(block);
  child.stdin.end();

  let stopped: Stop | undefined;
  const kill = (): void => {
    child.kill("SIGKILL");
    pipes[FD.ready]?.destroy();
  };
  const stop = (limit: Stop | undefined): void => {
    stopped ??= limit;
    if (limit) kill();
  };
  const [output, complaint, info] = [new Output(), new Output(), new Output()];
  child.stdout.on("data", (chunk: Buffer) => {
    output.add(chunk);
    if (output.bytes > limits.outputBytes) stop("output");
  });
  child.stderr.on("data", (chunk: Buffer) => complaint.add(chunk));
  pipes[FD.info]?.on("data", (chunk: Buffer) => info.add(chunk));

  let watch: NodeJS.Timeout | undefined;
  const look = (): void => {
    const firstPid = Number(/"child-pid": *(\d+)/.exec(info.text)?.[1]);
    stop(limitPassed(firstPid, scratchFolders(folder), limits));
  };
  pipes[FD.ready]?.once("data", () => (watch = setInterval(look, WATCH_MS)));
  const timer = setTimeout(stop, limits.seconds * 1000, "time");
  signal?.addEventListener("abort", kill);
  try {
    await once(child, "close").catch((error: Error) => Promise.reject(whyNotStarted(error.message)));
  } finally {
    clearTimeout(timer);
    clearInterval(watch);
    signal?.removeEventListener("abort", kill);
  }
  signal?.throwIfAborted();
  if (!watch) throw whyNotStarted(complaint.text);
  return { exitCode: stopped ? KILLED : (child.exitCode ?? KILLED), output: output.text, stopped };
}
