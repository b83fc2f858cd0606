export const DAY_SEC = 86_400;

const UNITS = [
  { letter: "w", seconds: 7 * DAY_SEC, spelling: /^(w|wks?|weeks?)$/ },
  { letter: "d", seconds: DAY_SEC, spelling: /^(d|days?)$/ },
  { letter: "h", seconds: 3_600, spelling: /^(h|hrs?|hours?)$/ },
  { letter: "m", seconds: 60, spelling: /^(m|mins?|minutes?)$/ },
  { letter: "s", seconds: 1, spelling: /^(s|secs?|seconds?)$/ },
];

/** Seconds in `90m`, `1h30m`, `1.5h` or `2 days`. */
export function readDuration(text: string): number | undefined {
  let total = 0;
  let read = 0;
  for (const [part, amount, word = ""] of text.matchAll(/(\d+(?:\.\d+)?) ?([a-z]+) ?/gy)) {
    total += Number(amount) * (UNITS.find((unit) => unit.spelling.test(word))?.seconds ?? Number.NaN);
    read += part.length;
  }
  return read > 0 && read === text.length ? Math.round(total) : undefined;
}

export function writeDuration(seconds: number): string {
  const unit = UNITS.slice(1).find((each) => seconds > 0 && seconds % each.seconds === 0);
  return unit ? `${seconds / unit.seconds}${unit.letter}` : `${seconds}s`;
}
