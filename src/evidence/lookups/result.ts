import type { Shortfall } from "../../debate/shortfalls.ts";
import { counted, linesWithin } from "../../text/fitting.ts";

/** A look-up's result, at any length. Whatever does not fit in `room` characters is said to be left out. */
export type Result = (room: number) => { text: string; read?: string; seen?: string[]; shortfall?: Shortfall };

/** Kept free for the sentence that says what was left out. */
export const NOTE_ROOM = 140;

export function saying(text: string): Result {
  return () => ({ text });
}

/** A heading, as many of the lines as fit, and a note on the rest. */
export function listing(heading: string, lines: string[], room: number, advice: string): string {
  const shown = linesWithin(lines, room - heading.length - NOTE_ROOM);
  const rest = lines.length - shown.length;
  return [heading, ...shown, ...(rest > 0 ? [`[${rest} more not shown. ${advice}]`] : [])].join("\n");
}

export function withheldNote(count: number): string {
  return count > 0 ? ` Withheld as secret or excluded: ${counted(count, "file")}.` : "";
}

export function withheldPath(path: string): string {
  return `${JSON.stringify(path)} is withheld: it looks like a secret, or is excluded.`;
}
