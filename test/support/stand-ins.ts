import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** What each real program prints for an answer that cost 110 tokens. */
export const PRINTS = {
  claude: (text) =>
    JSON.stringify({
      result: text,
      is_error: false,
      usage: { input_tokens: 40, cache_read_input_tokens: 60, output_tokens: 10 },
    }),
  codex: (text) =>
    [
      { type: "item.completed", item: { type: "error", message: "A notice." } },
      { type: "item.completed", item: { type: "agent_message", text } },
      { type: "turn.completed", usage: { input_tokens: 100, output_tokens: 10 } },
    ]
      .map((event) => JSON.stringify(event))
      .join("\n"),
  gemini: (text) => JSON.stringify({ response: text, stats: { models: { m: { tokens: { total: 110 } } } } }, null, 2),
};

/**
 * A shell script called `command`, alone on a `PATH` of its own. It notes its `args`, `env`, `cwd` and `stdin`, which
 * `noted` reads, prints `stdout` and `stderr`, and runs `script`, in which `$NOTES` is the folder for more notes.
 */
export function standIn(command, { stdout = "", stderr = "", script = "" } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "court-stand-in-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const lines = [
    "#!/bin/sh",
    `NOTES='${folder}'`,
    `printf '%s\\n' "$@" > "$NOTES/args"; /usr/bin/env > "$NOTES/env"; pwd > "$NOTES/cwd"; /bin/cat > "$NOTES/stdin"`,
    '/bin/cat "$NOTES/stdout"; /bin/cat "$NOTES/stderr" >&2',
    script,
  ];
  writeFileSync(join(folder, "stdout"), stdout);
  writeFileSync(join(folder, "stderr"), stderr);
  writeFileSync(join(folder, command), lines.join("\n"), { mode: 0o755 });
  return {
    env: { PATH: folder, HOME: folder, COURT_MODEL: `cli/${command}` },
    noted: (name) => (existsSync(join(folder, name)) ? readFileSync(join(folder, name), "utf8").trim() : undefined),
  };
}

/** A `script` that starts a child, notes both ids in `pids`, and never ends or heeds a polite signal. */
export const HANG = `trap '' TERM INT; /bin/sleep 600 & echo $$ $! > "$NOTES/pids"; wait`;

/** A process that has died, and that nobody has waited for yet, is not running. */
export function isRunning(pid) {
  try {
    process.kill(Number(pid), 0);
    return !existsSync("/proc") || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
