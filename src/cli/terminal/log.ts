import type { Log } from "../../clerk/repo/context.ts";
import { tell } from "../../env/output.ts";

/** For a person at a terminal: a line of words where a server would write a line of JSON. */
export function terminalLog(level: string): Log {
  const isQuiet = level === "fatal" || level === "silent";
  const isDebugging = level === "debug" || level === "trace";
  return {
    warn: (_, message) => void (isQuiet || level === "error" || tell(`Warning: ${message}`)),
    error: (facts, message) => {
      const cause = "err" in facts && facts.err instanceof Error ? facts.err : undefined;
      if (!isQuiet) tell(`Error: ${(isDebugging ? cause?.stack : cause?.message) ?? message}`);
    },
  };
}
