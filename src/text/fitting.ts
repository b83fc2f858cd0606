/** Such as "1 file" or "3 files", for text that is always in English. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The most that any one may take of `room`, once the short ones have left what they do not need. */
export function fairShare(lengths: number[], room: number): number {
  let left = room;
  for (const [index, length] of lengths.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (lengths.length - index));
    if (length > share) return share;
    left -= length;
  }
  return room;
}

/** The leading lines that fit in `room` characters, each with its line end. */
export function linesWithin(lines: string[], room: number): string[] {
  let left = room;
  const over = lines.findIndex((line) => {
    left -= line.length + 1;
    return left < 0;
  });
  return over < 0 ? lines : lines.slice(0, over);
}

/** Models cannot count lines, and are asked to cite them. */
export function numberLines(text: string, first = 1): string[] {
  return text.split("\n").map((line, offset) => `${first + offset}: ${line}`);
}

/** The start and the end of a text, in at most `room` characters. */
export function bothEnds(text: string, room: number): string {
  if (text.length <= room) return text;
  const gap = "\n[…]\n";
  const half = Math.max(0, Math.floor((room - gap.length) / 2));
  return `${text.slice(0, half)}${gap}${text.slice(text.length - half)}`.replace(/\p{Cs}/gu, "");
}
