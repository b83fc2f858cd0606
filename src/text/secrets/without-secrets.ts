import { longWordsIn } from "./long-words.ts";
import { mayBeNamedValue, withoutNamedValues, withoutPasswords } from "./passwords.ts";
import { withoutPrivateKeys } from "./private-keys.ts";
import { mayHoldToken, withoutTokens } from "./tokens.ts";

/**
 * Puts `[secret]` in place of each key, token and password. Every line stays where it was, a diff keeps its signs, and
 * text with no secret comes back equal. Pass a whole file or patch, and cut it afterwards: a part of a secret has no shape.
 */
export async function withoutSecrets(text: string): Promise<string> {
  const words = longWordsIn(text);
  let clear = withoutPrivateKeys(text);
  if (words.some(mayHoldToken)) clear = await withoutTokens(clear);
  if (words.some((word) => mayBeNamedValue(word, text))) clear = withoutNamedValues(clear);
  return withoutPasswords(clear);
}
