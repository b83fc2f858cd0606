/** What stands where a secret was. */
export const MARK = "[secret]";

/**
 * A change between digits and letters, or from a small letter to a capital. A name has about one a word, and random
 * text has many.
 */
const CHANGE = /[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g;

/** Whether a word is likelier to come from a generator than from a programmer. */
export function looksRandom(word: string): boolean {
  return /\d/.test(word) && (word.match(CHANGE)?.length ?? 0) >= word.length / 4;
}
