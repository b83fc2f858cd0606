import { GUARD } from "./quote-guards.ts";

// GitHub counts a fence's length only up to 255, so past some length a longer fence contains nothing.
const LONGEST_FENCE = 80;

function fenceFor(text: string, mark: string): string {
  let longest = 2;
  for (const [run] of text.matchAll(new RegExp(`${mark}+`, "g"))) longest = Math.max(longest, run.length);
  return mark.repeat(Math.min(longest + 1, LONGEST_FENCE));
}

/** The text as one code block that nothing in it can close. */
export function fence(text: string): string {
  const backticks = fenceFor(text, "`");
  const tildes = fenceFor(text, "~");
  const edge = tildes.length < backticks.length ? tildes : backticks;
  const body = text.replace(new RegExp(`^ {0,3}(?=${edge})`, "gm"), `$&${GUARD}`);
  return `${edge}\n${body}\n${edge}`;
}

export function openingFence(line: string): string | undefined {
  return /^(?:`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[0];
}

export function closesFence(line: string, edge: string): boolean {
  const run = /^ {0,3}(`+|~+)[ \t]*$/.exec(line)?.[1];
  return run?.startsWith(edge) ?? false;
}
