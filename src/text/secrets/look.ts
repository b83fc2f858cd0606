/** What stands where a secret was. */
export const MARK = "[secret]";

/** Between digits and letters, and from small letters to capitals. Names have one a word, and chance has many. */
const CHANGE = /[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g;

/** Whether a word is likelier to come from a generator than from a programmer. */
export function looksRandom(word: string): boolean {
  return /\d/.test(word) && (word.match(CHANGE)?.length ?? 0) >= word.length / 4;
}
