import type { Lines } from "../../text/place.ts";

/** Whether `source` holds `quote`, whatever its wrapping, comment marks or quote marks. "…" stands for anything. */
export function holdsQuote(source: string, quote: string): boolean {
  const text = fold(source);
  // Lines that were copied from a look-up keep their numbers.
  return holdsWords(text, quote) || holdsWords(text, quote.replace(/^ *\d+[:-](?: |$)/gm, ""));
}

function holdsWords(text: string, quote: string): boolean {
  let from = 0;
  for (const part of quote.split(/\[?(?:…|\.{3})\]?/)) {
    const words = fold(part).replace(/[.,;]$/, "");
    const at = text.indexOf(words, from);
    if (at < 0) return false;
    from = at + words.length;
  }
  return true;
}

/** The fewest lines of `source` that hold `quote`, which it must. */
export function linesHolding(source: string, quote: string): Lines {
  const lines = source.split("\n");
  const least = (isEnough: (count: number) => boolean, most: number): number => {
    let [low, high] = [0, most];
    while (high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      [low, high] = isEnough(middle) ? [low, middle] : [middle, high];
    }
    return high;
  };
  const last = least((count) => holdsQuote(lines.slice(0, count).join("\n"), quote), lines.length);
  return [last + 1 - least((count) => holdsQuote(lines.slice(last - count, last).join("\n"), quote), last), last];
}

function fold(text: string): string {
  return text
    .replace(/^[ \t]*(?:\/\/+|\/\*+|[*#>]+|--)/gm, " ")
    .replace(/[“”‘’']/g, '"')
    .replace(/`|\*\*/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
}
