/** No token is shorter. */
const SHORTEST = 20;

const IS_IN_WORD = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[\w+/.=:~%\\-]/.test(String.fromCharCode(code))),
);

export interface LongWord {
  word: string;
  at: number;
}

/** The stretches in which a token could lie. Each is tried from its far end, so most of a text is never looked at. */
export function longWordsIn(text: string): LongWord[] {
  const isInWord = (at: number): boolean => {
    const code = text.charCodeAt(at);
    return code < 128 && IS_IN_WORD[code] === 1;
  };
  const words: LongWord[] = [];
  for (let at = 0; at + SHORTEST <= text.length; ) {
    let end = at + SHORTEST - 1;
    while (end >= at && isInWord(end)) end -= 1;
    if (end < at) {
      for (end = at + SHORTEST; end < text.length && isInWord(end); ) end += 1;
      words.push({ word: text.slice(at, end), at });
    }
    at = end + 1;
  }
  return words;
}
