import { cleanLine } from "../text/clean.ts";

export function print(text: string): void {
  process.stdout.write(text.endsWith("\n") ? text : `${text}\n`);
}

/** One line on standard error. It may quote a model or a file's name, so it keeps no control character. */
export function tell(line: string): void {
  process.stderr.write(`${cleanLine(line)}\n`);
}

/** Leaves work in flight behind, but not output that a pipe has yet to take. */
export function exitWith(code: number): void {
  process.stdout.write("", () => process.stderr.write("", () => process.exit(code)));
}
